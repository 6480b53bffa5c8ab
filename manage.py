#!/usr/bin/env python
from golf.config.cli import main

if __name__ == "__main__":
    main()
