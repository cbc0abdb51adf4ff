from tests.promises.namespaces import require, run, unshared


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mounted = [*unshared("--mount"), "sh", "-c", 'mount -t tmpfs -o size=16m none "$0" && exec "$@"', str(disk)]
    require([*mounted, "true"])
    run(mounted, "-m", "tests.promises.filling", disk, tmp_path)
