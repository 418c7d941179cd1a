"""The dashboard: one page that holds its styles and scripts, and makes no request."""
