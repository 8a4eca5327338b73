"""The one judge, for students' answers and handouts' claims alike: verdicts, carried credit and mistakes."""
