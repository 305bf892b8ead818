"""Where uploads are kept: the data folder, or a bucket that machines with separate disks share."""
