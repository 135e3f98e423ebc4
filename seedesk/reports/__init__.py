"""Documents for the client and for internal use, and tables, as HTML, XLSX and CSV."""
