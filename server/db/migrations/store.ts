export const STORE_TABLES = `
-- A folder's length, space, files and folders are totals over all below it.
-- With no parent, an inode is an unfinished upload, or deleted and waiting to be collected.
CREATE TABLE inodes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  parent INTEGER,
  name TEXT NOT NULL,
  name_order BLOB NOT NULL,
  is_file INTEGER NOT NULL,
  owner TEXT NOT NULL,
  group_name TEXT NOT NULL,
  mode INTEGER NOT NULL,
  modification_time INTEGER NOT NULL,
  access_time INTEGER NOT NULL,
  block_size INTEGER NOT NULL,
  replication INTEGER NOT NULL,
  children INTEGER NOT NULL,
  length INTEGER NOT NULL,
  space INTEGER NOT NULL,
  files INTEGER NOT NULL,
  folders INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX inodes_in_hdfs_order ON inodes (parent, name_order);
CREATE INDEX inodes_in_reading_order ON inodes (parent, is_file, name COLLATE NOCASE);
-- Only files, since every write changes the totals of all the folders above it.
CREATE INDEX files_by_size ON inodes (parent, length, name COLLATE NOCASE) WHERE is_file = 1;
CREATE INDEX files_by_time ON inodes (parent, modification_time, name COLLATE NOCASE) WHERE is_file = 1;
CREATE INDEX files_by_owner ON inodes (parent, owner, name COLLATE NOCASE) WHERE is_file = 1;

-- volumes and damaged are JSON arrays of volume ids. checksums is base64 of the big-endian CRC32C
-- of each 64 KiB. With no file, a block is waiting to be collected.
CREATE TABLE blocks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  file INTEGER REFERENCES inodes ON DELETE SET NULL,
  position INTEGER NOT NULL,
  length INTEGER NOT NULL,
  volumes TEXT NOT NULL,
  damaged TEXT NOT NULL,
  checksums TEXT NOT NULL
) STRICT;
CREATE INDEX blocks_of_file ON blocks (file, position);

-- Ids start where HDFS's do.
INSERT INTO sqlite_sequence (name, seq) VALUES ('inodes', 16384), ('blocks', 1073741824);

-- folder is relative if it lies in the data folder, so that the whole can be moved.
CREATE TABLE volumes (
  id INTEGER PRIMARY KEY,
  uuid TEXT NOT NULL UNIQUE,
  folder TEXT NOT NULL,
  is_retired INTEGER NOT NULL
) STRICT;

CREATE TABLE trash (
  inode INTEGER PRIMARY KEY REFERENCES inodes ON DELETE CASCADE,
  trash_owner TEXT NOT NULL,
  original_path TEXT NOT NULL,
  deletion_time INTEGER NOT NULL
) STRICT;
CREATE INDEX trash_by_time ON trash (trash_owner, deletion_time);

CREATE TABLE uploads (
  id TEXT PRIMARY KEY,
  file INTEGER UNIQUE,
  user_name TEXT NOT NULL,
  path TEXT NOT NULL,
  overwrite INTEGER NOT NULL,
  size INTEGER NOT NULL,
  start_time INTEGER NOT NULL
) STRICT;
`;
