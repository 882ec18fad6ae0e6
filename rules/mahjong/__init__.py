"""What games of sets and runs share: laid sets, winning shapes and birds."""
