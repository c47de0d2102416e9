"""Homework for a class: the students' copy, handing in, worksheets and marking."""
