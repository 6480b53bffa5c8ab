from contextlib import ExitStack

from tests.faults import checks
from tests.faults.records import Kind
from tests.faults.trial import figures, trial
from tests.support.cluster import Cluster


def test_games_survive_every_kind_of_fault(tmp_path):
    with ExitStack() as cleanup:
        cluster = Cluster(tmp_path, cleanup)
        records, wrong = trial(cluster, 1, games=12, seconds=0, window=10, wait_out_claims=False)
    print(figures(records))
    assert wrong == []
    assert {fault.kind for fault in records.faults} == set(Kind)
    assert any(call.failed for call in records.calls)
    assert any(checks.on_purpose(records, timeout) for timeout in checks.timeouts(records))
