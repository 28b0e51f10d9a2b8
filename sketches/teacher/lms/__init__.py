"""What learning systems hand over, and what they take back."""
