"""The tools that keep the book true to the source, and make its site."""
