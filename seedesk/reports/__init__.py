"""Results -> HTML, XLSX and CSV."""
