from backbox_host.diagnostics.console.updates import ROUNDS_KEPT, Updates


def test_a_page_gets_only_what_it_has_not_seen():
    news = Updates()
    news.post([(5, 0, True)], dropped=0, now_us=5)
    news.post([(9, 0, False)], dropped=0, now_us=9)
    assert (news.after(1)["edges"], news.after(1)["facts"]) == ([(9, 0, False)], {"now_us": 9})
    assert (news.after(0)["edges"], news.after(0)["facts"]) == ([], {"dropped": 0, "now_us": 9})


def test_a_page_that_fell_too_far_behind_is_told():
    news = Updates()
    for _ in range(ROUNDS_KEPT + 2):
        news.post()
    assert [news.after(seen)["missed"] for seen in (0, 1, 2)] == [False, True, False]
