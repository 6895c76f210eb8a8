import nbformat
import pytest
from nbclient import NotebookClient

from gpdpp_explore.cli import NOTEBOOKS
from gpdpp_explore.dashboards._course import ENTRIES


def test_there_is_one_notebook_for_each_lesson():
    assert {path.stem for path in NOTEBOOKS.glob("*.ipynb")} == {"index", *ENTRIES}


@pytest.mark.parametrize("name", ["index", *ENTRIES])
def test_is_stored_clean_and_runs_without_complaint(name, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.voila.template == "gpdpp-explore"
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code)
    assert f"dashboards.{name}()" in code[0].source

    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    assert "application/vnd.jupyter.widget-view+json" in code[0].outputs[0].data
    assert not [output.text for cell in code for output in cell.outputs if output.get("name") == "stderr"]
