"""Steps that many Neovim tests take. What should fold is asked of `autofold fold`."""

from expected_folds import hidden_at, last_fold, lines_in, regions_of


def write(folder, name, text):
    path = folder / "project" / f"{name}.java"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def open_folded(editor, path, ratio=50):
    if editor.eval("expand('%:p')") != str(path):
        editor.run(f"edit {path}")
    editor.eventually(editor.hidden_lines, hidden_at(path, ratio))
    return hidden_at(path, ratio)


def open_folded_then_unfold_one(editor, path, ratio=50):
    hidden = open_folded(editor, path, ratio)
    fold = last_fold(path, ratio)
    editor.run(f"{fold['start']}foldopen")
    assert editor.hidden_lines() == hidden - lines_in([fold])
    return editor.hidden_lines()


def assert_every_region_closes(editor, path):
    for region in regions_of(path, 50):
        if region["kind"] != "statements":
            editor.type(f"zR{region['start']}Gzc")
            assert editor.hidden_lines() == lines_in([region])


def health_report(editor):
    editor.run("checkhealth autofold")
    return "\n".join(editor.nvim.current.buffer)


def status_of(editor):
    editor.run("Autofold")
    return editor.messages()[-1]
