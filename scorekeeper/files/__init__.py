"""Game records, sheets and exports, as bytes in and out."""
