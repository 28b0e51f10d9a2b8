"""One small class, laid out as each learning system hands it over, with its gradebook."""

from tests.sketches.homework_tools import fish_tank, zipped

RIGHT = fish_tank()["fishtank/fish.py"]
RED = RIGHT.replace("255, 140, 0)\n", "255, 0, 0)\n")  # 40 points.
ZIP = zipped({"fishtank/fish.py": RIGHT, "fishtank/tank.py": fish_tank()["fishtank/tank.py"]})

_BB = "HW_3 Fish_{}_attempt_2026-10-0{}-21-15-03{}"
_D2L = "{}-46138 - {} - Oct {} - {}"
_METADATA = """\
submission_11:
  :submitters:
  - :name: Ann Lee
    :sid: '0071'
    :email: ann@example.edu
  :created_at: 2026-10-01 21:15:03.000000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess {}
submission_12:
  :submitters:
  - {":name": Zoë Díaz, ":sid": 0072, ":email": zoe@example.edu}
  - {":name": Bo Wu, ":sid": , ":email": bo@example.edu}
"""

# For each layout: its files, and each row's (student, id, late, total).
DOWNLOADS = {
    "Canvas": (
        {
            "leeann_101_9001_fish-1.py": RIGHT,
            "leeann_101_9002_2026_10_notes.csv": "",
            "díazzoë_LATE_102_9003_fish.py": RED,
            "wubo_103_9004_hw_3.zip": ZIP,
            "oxcy_104_text.html": "<p>Sorry</p>",
        },
        [
            ("díazzoë", "102", "yes", "40"),
            ("leeann", "101", "no", "100"),
            ("oxcy", "104", "no", "0"),
            ("wubo", "103", "no", "100"),
        ],
    ),
    "Canvas, anonymous": (
        {"anon_a1B2c_9001_fish.py": RIGHT, "LATE_anon_Zz9Qk_9002_fish.py": RED},
        [("anon_a1B2c", "anon_a1B2c", "no", "100"), ("anon_Zz9Qk", "anon_Zz9Qk", "yes", "40")],
    ),
    "Moodle": (
        {
            "Ann Lee_101_assignsubmission_file/fish.py": RIGHT,
            "Ann Lee_101_assignsubmission_onlinetext/onlinetext.html": "",
            "Zoë Díaz_102_assignsubmission_file_/fishtank/fish.py": RED,
            "Bo Wu_103_assignsubmission_file_hw_3.zip": ZIP,
        },
        [("Ann Lee", "101", "", "100"), ("Bo Wu", "103", "", "100"), ("Zoë Díaz", "102", "", "40")],
    ),
    "Blackboard": (
        {
            _BB.format("s_ann", 1, "_fish.py"): RED,
            _BB.format("s_ann", 1, ".txt"): "Name: Ann Lee (s_ann)\nAssignment: HW_3 Fish\n",
            _BB.format("s_ann", 2, "_fish.py"): RIGHT,
            _BB.format("s_zoe", 1, "_fish.py"): RIGHT,
            _BB.format("s_zoe", 2, "_fish.py"): RED,
            _BB.format("s_bo", 1, "_hw_3.zip"): ZIP,
            _BB.format("s_bo", 2, ".txt"): "Name: Bo Wu (s_bo)\nComments: Did it arrive?\n",
        },
        [("s_ann", "s_ann", "", "100"), ("s_bo", "s_bo", "", "100"), ("s_zoe", "s_zoe", "", "40")],
    ),
    "Brightspace": (
        {
            _D2L.format(1, "Ann Lee", "9, 2026 919 PM", "fish.py"): RED,
            _D2L.format(1, "Ann Lee", "10, 2026 1205 AM", "fish.py"): RIGHT,
            _D2L.format(2, "Zoë Díaz", "9, 2026 1230 PM", "fish.py"): RIGHT,
            _D2L.format(2, "Zoë Díaz", "9, 2026 105 PM", "fish.py"): RED,
            "3-46138 - Bo Wu - Oct 9, 2026 919 PM/hw - 3.zip": ZIP,
            "index.html": "",
        },
        [("Ann Lee", "1", "", "100"), ("Bo Wu", "3", "", "100"), ("Zoë Díaz", "2", "", "40")],
    ),
    "Gradescope": (
        {
            "assignment_5_export/submission_metadata.yml": _METADATA,
            "assignment_5_export/submission_11/fish.py": RIGHT,
            "assignment_5_export/submission_12/fishtank/fish.py": RED,
        },
        [
            ("Ann Lee", "0071", "", "100"),
            ("Bo Wu", "bo@example.edu", "", "40"),
            ("Zoë Díaz", "0072", "", "40"),
        ],
    ),
    "GitHub Classroom": (
        {
            "fish-tank-submissions/fish-tank-ann-lee/fishtank/fish.py": RIGHT,
            "fish-tank-submissions/fish-tank-ann-lee/.git/HEAD": "",
            "fish-tank-submissions/fish-tank-ann-zoe/fishtank/fish.py": RED,
        },
        [("ann-lee", "ann-lee", "", "100"), ("ann-zoe", "ann-zoe", "", "40")],
    ),
    "plain": (
        {"Ann Lee/fish.py": RIGHT, "Bo Wu.zip": ZIP, "Zoe\u0308 Díaz/hw/fish.py": RED, "x.csv": ""},
        [("Ann Lee", "", "", "100"), ("Bo Wu", "", "", "100"), ("Zoë Díaz", "", "", "40")],
    ),
    "plain, dated": (
        {"ann_2026_10_hw.zip": ZIP, "bo_2026_10_hw.zip": ZIP},
        [("ann_2026_10_hw", "", "", "100"), ("bo_2026_10_hw", "", "", "100")],
    ),
}

# Each has a {} where Ann's, Zoë's and Bo's grades go, out of 20, and a row for Di.
GRADEBOOKS = {
    "Canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Fish Tank (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lee, Ann",101,0071,ann,A,5.00,{},100.00
"Díaz, Zoë",102,0072,zoe,A,4.50,{},90.00
"Wu, Bo",103,0073,bo,A,,{},
"Ra, Di",105,0075,di,A,1.00,,20.00
""",
    "Moodle": """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)",\
"Feedback comments"
"Participant 101","Ann Lee",ann@example.edu,Submitted,{},20.00,-,"Say ""hi"",
twice"
"Participant 102","Zoë Díaz",zoe@example.edu,Submitted,{},20.00,-,
"Participant 103","Bo Wu",bo@example.edu,Submitted,{},20.00,-,
"Participant 105","Di Ra",di@example.edu,"No submission",,20.00,-,
""",
    "Blackboard": """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 20 Score] |1",\
"Fish Tank [Total Pts: 20 Score] |1344236"
"Lee","Ann","s_ann","0071","","{}"
"Díaz","Zoë","s_zoe","0072","","{}"
"Wu","Bo","s_bo","0073","","{}"
"Ra","Di","s_di","0075","",""
""",
    "Brightspace": """\
OrgDefinedId,Last Name,First Name,Fish Tank Points Grade <Numeric MaxPoints:20 Weight:5>,\
End-of-Line Indicator
#0071,Lee,Ann,{},#
#0072,Díaz,Zoë,{},#
#0073,Wu,Bo,{},#
#0075,Ra,Di,,#
""",
}
