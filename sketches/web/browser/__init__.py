"""The py5 that runs in a page, under Pyodide. It imports only Python's own library."""
