version: 1
scale: 1.1
