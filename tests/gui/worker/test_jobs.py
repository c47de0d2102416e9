from gui.worker.jobs import Jobs


def counting():
    yield from (1, 2, 3)


def test_every_request_of_one_scene_sees_the_same_state_of_a_job():
    jobs, seen = Jobs(), []
    for _ in range(4):
        jobs.begin_scene(restart=False)
        asked = (jobs.request(counting, (), {}, 0, begin=True) for _ in range(5))
        seen.append({(job.value, job.done) for job in asked})
        jobs.end_scene()
    assert seen == [{(1, False)}, {(2, False)}, {(3, False)}, {(3, True)}]
