"""What a view is written in: scenes, controls, cards and marks, all plain values with no Qt."""
