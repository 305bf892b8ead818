"""Whether readers see errors or half results while a real server works through a queue of scans."""
