"""What one piece of work may use. docs/grading.md states the same limits for teachers."""

SECONDS = 10  # For each check, and for importing each file.
SECONDS_IN_A_KNOWN_LOOP = 2  # Where the same calls have used up that time once already.

# With Java and the supervisor, these stay inside the 768 MB that Gradescope gives by default.
MOST_MEMORY = 680_000_000  # For the whole worker.
EXTRA_MEMORY = 420_000_000  # On top of what the worker has when it is ready.
JAVA_HEAP_MB = 256

LARGEST_FILE = 100_000_000  # That the student's code may write, on Linux.
MOST_BYTES = 20_000_000  # Of source and data that are read from a submission.

DEEPEST_ZIP = 3  # Zips in zips, in one submission.
MOST_ZIPS = 50
MOST_ZIPPED_BYTES = 500_000_000  # Of those zips together.
MOST_ENTRIES = 200_000  # In those zips together.
MOST_CANDIDATES = 8  # Copies of the package that are graded for one student.
