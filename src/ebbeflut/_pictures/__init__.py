"""Pictures of boards and positions, as text and as SVG."""
