"""HdfsCLI and fsspec against a running server: webhdfs_clients.py URL TOKEN"""

import pathlib
import random
import sys
import tempfile
import unittest
from urllib.parse import urlparse

import fsspec
from hdfs import HdfsError, InsecureClient, TokenClient

URL, TOKEN = sys.argv[1:3]
NAMES = ["西游记.txt", "a b+c%20#;?.txt", "🐘", "Case", "case"]
BYTES = random.Random(1).randbytes(9_000_000)


class HdfsCli(unittest.TestCase):
    def setUp(self):
        self.client = InsecureClient(URL, user="ada")
        self.client.delete("work", recursive=True)

    def read(self, path, **options):
        with self.client.read(path, **options) as reader:
            return reader.read()

    def test_names_are_kept(self):
        for name in NAMES:
            self.client.write(f"work/{name}", name, encoding="utf-8")
        self.assertCountEqual(self.client.list("work"), NAMES)
        for name in NAMES:
            self.client.rename(f"work/{name}", f"work/{name} +")
            self.assertEqual(self.read(f"work/{name} +").decode(), name)

    def test_write_append_and_overwrite(self):
        self.client.write("work/f", BYTES, blocksize=1 << 20, replication=2, permission="640")
        self.client.write("work/f", iter([b"one", b"two"]), append=True)
        self.assertEqual(self.read("work/f", offset=len(BYTES) - 2, length=6), BYTES[-2:] + b"onet")
        status = self.client.status("work/f")
        self.assertEqual((status["owner"], status["permission"], status["replication"]), ("ada", "640", 2))
        self.assertEqual(self.client.content("work")["spaceConsumed"], 2 * (len(BYTES) + 6))
        self.assertEqual(self.client.checksum("work/f")["algorithm"], "MD5-of-2048MD5-of-512CRC32C")
        with self.assertRaisesRegex(HdfsError, "already exists"):
            self.client.write("work/f", BYTES)
        self.client.write("work/f", b"new", overwrite=True)
        self.assertEqual(self.read("work/f"), b"new")

    def test_folders_go_up_and_down(self):
        with tempfile.TemporaryDirectory() as scratch:
            source = pathlib.Path(scratch, "source")
            (source / "子").mkdir(parents=True)
            (source / "子" / "b").write_bytes(BYTES)
            (source / "a").write_bytes(b"a")
            self.client.upload("work", str(source), n_threads=2)
            self.assertEqual([files for _, _, files in self.client.walk("work")], [["a"], ["b"]])
            copy = pathlib.Path(self.client.download("work", f"{scratch}/copy"))
            self.assertEqual((copy / "子" / "b").read_bytes(), BYTES)

    def test_attributes_and_trash(self):
        self.client.write("work/f", b"x")
        self.client.set_permission("work/f", "600")
        self.client.set_times("work/f", modification_time=1000)
        self.client.set_replication("work/f", 1)
        self.assertEqual(self.client.status("work/f")["modificationTime"], 1000)
        with self.assertRaisesRegex(HdfsError, "Permission denied: user=bob, access=READ"):
            with InsecureClient(URL, user="bob").read("/user/ada/work/f"):
                pass
        TokenClient(URL, TOKEN).set_owner("/user/ada/work/f", owner="bob")
        self.assertEqual(self.client.status("work/f")["owner"], "bob")
        self.assertTrue(self.client.delete("work", recursive=True, skip_trash=False))
        self.assertIsNone(self.client.status("work", strict=False))
        self.assertEqual(len(self.client.list(".Trash/Current")), 1)


class Fsspec(unittest.TestCase):
    def setUp(self):
        address = urlparse(URL)
        self.fs = fsspec.filesystem("webhdfs", host=address.hostname, port=address.port, token=TOKEN)
        self.folder = f"/fsspec/{self._testMethodName}"
        self.fs.makedirs(self.folder, exist_ok=True)

    def test_a_file_written_in_parts_has_hdfs_blocks(self):
        with self.fs.open(f"{self.folder}/parts", "wb") as file:
            for start in range(0, len(BYTES), 1_000_000):
                file.write(BYTES[start : start + 1_000_000])
        self.fs.pipe(f"{self.folder}/whole", BYTES)
        self.assertEqual(self.fs.ukey(f"{self.folder}/parts"), self.fs.ukey(f"{self.folder}/whole"))
        with self.fs.open(f"{self.folder}/parts") as file:
            file.seek(5_000_000)
            self.assertEqual(file.read(10), BYTES[5_000_000:5_000_010])
        self.assertEqual(self.fs.cat(f"{self.folder}/parts"), BYTES)

    def test_names_copies_and_moves(self):
        for name in NAMES:
            self.fs.pipe_file(f"{self.folder}/{name}", name.encode())
        self.assertCountEqual(self.fs.ls(self.folder), [f"{self.folder}/{name}" for name in NAMES])
        self.fs.cp_file(f"{self.folder}/西游记.txt", f"{self.folder}/copy")
        self.fs.mv(f"{self.folder}/copy", f"{self.folder}/三国")
        self.assertEqual(self.fs.cat(f"{self.folder}/三国").decode(), "西游记.txt")
        self.assertEqual(len(self.fs.glob(f"{self.folder}/*.txt")), 2)
        self.fs.rm(self.folder, recursive=True)
        with self.assertRaises(FileNotFoundError):
            self.fs.info(self.folder)


unittest.main(argv=sys.argv[:1])
