"""From what a platform or an instructor hands over to the work that counts for each student."""
