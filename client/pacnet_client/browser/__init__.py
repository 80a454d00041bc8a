"""The client's platform on a web page, where it runs on Pyodide. `page/` is what loads it."""
