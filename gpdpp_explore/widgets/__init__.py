"""The frame that every lesson stands in: figures, controls, and the widget that joins them to a browser."""
