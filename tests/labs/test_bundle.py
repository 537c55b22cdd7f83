from svmviz_labs.bundle import bundle


def test_each_module_comes_once_after_its_imports_and_only_the_default_export_stays(tmp_path):
    modules = {
        "shared/one.js": "export const one = 1;\n",
        "app/two.js": 'import { one } from "../shared/one.js";\nexport const two = one + one;\n',
        "app/main.js": (
            'import { two } from "./two.js";\n'
            'import { one } from "../shared/one.js";\n'
            'export default () => ["export ½", one, two];\n'
        ),
    }
    for name, text in modules.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert bundle(tmp_path / "app/main.js").splitlines() == [
        "const one = 1;",
        "const two = one + one;",
        'export default () => ["export ½", one, two];',
    ]
