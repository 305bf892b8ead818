"""Whether two workers with separate disks get through a queue faster than one, and with the same reports."""
