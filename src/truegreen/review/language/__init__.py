"""What a sentence says, in English, Chinese and Polish: its words, numbers and outcome."""
