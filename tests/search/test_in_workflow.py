from study import planned_jobs, write_study


def test_search_needs_no_relevance_filter_and_joins_the_report_only_with_questions(tmp_path):
    write_study(tmp_path)
    assert "index_abstracts" not in planned_jobs(tmp_path)
    jobs = planned_jobs(tmp_path, "search")
    assert "index_abstracts" in jobs
    assert "filter_relevance" not in jobs
    write_study(tmp_path, search={"questions": "Is garlic antiviral?"})
    assert "answer_questions" in planned_jobs(tmp_path)
