"""What a student needs: the model of an assignment, and running its checks.

Start reading at `assignment.py` and `check_suite.py`, then `checker.py`. The student's code runs
only in another process, which is `worker/`.
"""
