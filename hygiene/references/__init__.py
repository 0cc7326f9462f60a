"""What an instruction file names outside itself. Whether it is still there is for a check to say."""
