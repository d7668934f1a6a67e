from evenhand.features import references


def test_tried_charters_do_not_fill_the_cache(make_engine, tmp_path, monkeypatch):
    monkeypatch.setattr(references, "_MOST_FILES", 3)
    engine, charter = make_engine(cache_dir=tmp_path), tmp_path / "draft.toml"
    for draft in range(5):
        categories = (
            f'[categories.boats]\ndescription = "Boats at berth {draft}"\n[categories.food]\ndescription = "Food"'
        )
        charter.write_text(f'name = "n"\ncommunity = "c"\nsubject = "s"\n{categories}')
        assert engine.classify("The ferry needs a new mooring.", charter=charter).category == "boats"
    assert len(list((tmp_path / "embeddings").iterdir())) == 3
