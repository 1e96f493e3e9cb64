"""Issue drafts: from a results document to one report for each cause, with a script that was really run."""
