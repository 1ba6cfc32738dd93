"""Writes a run's Word report into the step's output directory. The step's JSON comes on standard input."""

# mypy: disable-error-code="import-not-found, import-untyped"

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

try:
    import docx
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn
    from docx.shared import Cm, Pt, RGBColor
except ImportError:
    sys.exit(f"The report needs python-docx for {sys.executable}. On Debian or Ubuntu: apt-get install python3-docx")

WORDS = {
    "title": ("Simulation report", "仿真报告"),
    "run": ("Run", "算例"),
    "written": ("Written", "生成时间"),
    "parameters": ("Parameters", "参数"),
    "steps": ("Steps", "流程节点"),
    "results": ("Results", "计算结果"),
    "images": ("Images", "结果图片"),
    "figure": ("Figure {}: {}", "图 {}：{}"),
    "step": ("Step", "节点"),
    "name": ("Name", "名称"),
    "value": ("Value", "值"),
    "status": ("Status", "状态"),
    "message": ("Message", "说明"),
    "whole run": ("Whole run", "全局"),
    "yes": ("Yes", "是"),
    "no": ("No", "否"),
    "more rows": ("{} more rows are left out.", "另有 {} 行未列出。"),
    "more images": ("{} more images are left out.", "另有 {} 张图片未列出。"),
    "bad image": ("{} could not be read as an image.", "无法读取图片 {}。"),
    "INIT": ("Not started", "待执行"),
    "RUNNING": ("Running", "执行中"),
    "WAITING_USER": ("Waiting for a person", "等待确认"),
    "WAITING_CALLBACK": ("Running", "执行中"),
    "SUSPENDED": ("Paused", "暂停"),
    "SUCCESS": ("Succeeded", "完成"),
    "ERROR": ("Failed", "异常"),
    "CANCELLED": ("Cancelled", "已取消"),
}
LANGUAGES = ("en", "zh")
# These tell Sluice where and how to run a step, and are no part of the study.
CONTROLS = {"runId", "executeMode", "inputDirId", "outputDirId", "isAsync", "language"}
IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff"}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
HAN = re.compile("[\u4e00-\u9fff]")
MAX_CELL_CHARACTERS = 2000
MAX_TABLE_ROWS = 1000
MAX_UNBROKEN_ROWS = 15
MAX_IMAGES = 200
TEXT_WIDTH_CM = 16
MAX_IMAGE_HEIGHT_CM = 10

Row = Sequence[str]


def clean(text: str) -> str:
    text = NOT_XML.sub("", text)
    return text if len(text) <= MAX_CELL_CHARACTERS else text[:MAX_CELL_CHARACTERS] + "…"


def element(tag: str, **attributes: str) -> Any:
    made = OxmlElement(tag)
    for name, value in attributes.items():
        made.set(qn("w:" + name), value)
    return made


class Report:
    def __init__(self, language: str) -> None:
        self.column = LANGUAGES.index(language)
        self.document: Any = docx.Document()
        page = self.document.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = Cm((21 - TEXT_WIDTH_CM) / 2)
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(element("w:fldSimple", instr="PAGE"))
        self.set_font("Normal", 10, "SimSun")
        for style, size in (("Title", 24), ("Heading 1", 14), ("Heading 2", 11), ("Caption", 9)):
            self.set_font(style, size, "SimHei").color.rgb = RGBColor(0x1F, 0x3A, 0x5F)

    def set_font(self, style: str, size: int, east_asian: str) -> Any:
        """The template's theme fonts would override the names, and have none for Chinese."""
        font = self.document.styles[style].font
        font.size = Pt(size)
        properties = self.document.styles[style].element.get_or_add_rPr()
        fonts = properties.get_or_add_rFonts()
        fonts.attrib.clear()
        for script, name in (("ascii", "Arial"), ("hAnsi", "Arial"), ("eastAsia", east_asian)):
            fonts.set(qn("w:" + script), name)
        properties.append(element("w:lang", eastAsia="zh-CN"))
        return font

    def word(self, key: str) -> str:
        return WORDS[key][self.column] if key in WORDS else key

    def show(self, value: Any) -> str:
        if isinstance(value, bool):
            return self.word("yes" if value else "no")
        if isinstance(value, list):
            return ", ".join(map(self.show, value))
        return "" if value is None else str(value)

    def flatten(self, value: Any, name: str = "") -> Iterator[Row]:
        if isinstance(value, dict):
            for key, member in value.items():
                yield from self.flatten(member, f"{name}.{key}" if name else key)
        elif isinstance(value, list) and any(isinstance(item, (dict, list)) for item in value):
            for index, item in enumerate(value):
                yield from self.flatten(item, f"{name}[{index}]")
        else:
            yield name, self.show(value)

    def add_table(self, widths: dict[str, int], rows: Sequence[Row]) -> None:
        """`widths` has each column's heading, and its width in centimetres."""
        table = self.document.add_table(0, len(widths), "Table Grid")
        table.autofit = False
        for column, width in zip(table.columns, widths.values()):
            column.width = Cm(width)
        for index, texts in enumerate([[self.word(key) for key in widths], *rows[:MAX_TABLE_ROWS]]):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(element("w:cantSplit" if index else "w:tblHeader"))
            # Not `row.cells`, which reads the whole table each time.
            for cell, text in zip(row._tr.tc_lst, texts):
                paragraph = docx.table._Cell(cell, table).paragraphs[0]
                paragraph.paragraph_format.space_before = paragraph.paragraph_format.space_after = Pt(2)
                paragraph.paragraph_format.keep_with_next = index == 0 or index < len(rows) <= MAX_UNBROKEN_ROWS
                paragraph.add_run(clean(text)).bold = index == 0
                if index == 0:
                    cell.get_or_add_tcPr().append(element("w:shd", val="clear", fill="DCE6F1"))
        if len(rows) > MAX_TABLE_ROWS:
            self.document.add_paragraph(self.word("more rows").format(len(rows) - MAX_TABLE_ROWS))

    def add_title(self, title: str, run_id: str) -> None:
        properties = self.document.core_properties
        properties.title, properties.author, properties.comments = clean(title)[:255], "Sluice", ""
        properties.created = properties.modified = datetime.now()
        self.document.add_heading(clean(title), 0)
        now = datetime.now().astimezone().strftime("%Y-%m-%d %H:%M %Z")
        colon = (": ", "：")[self.column]
        self.document.add_paragraph(clean(f"{self.word('run')}{colon}{run_id}\n{self.word('written')}{colon}{now}"))

    def add_parameters(self, variables: dict[str, Any], nodes: list[dict[str, Any]]) -> None:
        def rows_of(label: str, values: dict[str, Any]) -> list[Row]:
            return [(label, *row) for row in self.flatten({k: v for k, v in values.items() if k not in CONTROLS})]

        rows = rows_of(self.word("whole run"), variables)
        for node in nodes:
            own = {key: value for key, value in node["params"].items() if variables.get(key) != value}
            rows += rows_of(label_of(node), own)
        if rows:
            self.document.add_heading(self.word("parameters"), 1)
            self.add_table({"step": 5, "name": 6, "value": 5}, rows)

    def add_steps(self, nodes: list[dict[str, Any]]) -> None:
        rows = [(label_of(node), self.word(node["status"]), node["message"] or "") for node in nodes]
        if not rows:
            return
        self.document.add_heading(self.word("steps"), 1)
        if any(row[2] for row in rows):
            self.add_table({"step": 5, "status": 4, "message": 7}, rows)
        else:
            self.add_table({"step": 11, "status": 5}, rows)

    def add_results(self, nodes: list[dict[str, Any]]) -> None:
        tables = [(node, list(self.flatten(node["result"]))) for node in nodes if node["result"] not in (None, {})]
        if tables:
            self.document.add_heading(self.word("results"), 1)
        for node, rows in tables:
            self.document.add_heading(clean(label_of(node)), 2)
            self.add_table({"name": 11, "value": 5}, rows)

    def add_images(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in IMAGE_SUFFIXES)
        if paths:
            self.document.add_heading(self.word("images"), 1)
        for number, path in enumerate(paths[:MAX_IMAGES], 1):
            self.add_image(path, self.word("figure").format(number, path.relative_to(folder).with_suffix("")))
        if len(paths) > MAX_IMAGES:
            self.document.add_paragraph(self.word("more images").format(len(paths) - MAX_IMAGES))

    def add_image(self, path: Path, caption: str) -> None:
        paragraph = self.document.add_paragraph()
        try:
            with path.open("rb") as file:
                picture = paragraph.add_run().add_picture(file)
            scale = min(Cm(TEXT_WIDTH_CM) / picture.width, Cm(MAX_IMAGE_HEIGHT_CM) / picture.height, 1)
            picture.width, picture.height = int(picture.width * scale), int(picture.height * scale)
        except Exception:  # Each of the library's image readers has exceptions of its own.
            paragraph.add_run(clean(self.word("bad image").format(path.name)))
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
        paragraph.paragraph_format.keep_with_next = True
        self.document.add_paragraph(clean(caption), "Caption").alignment = WD_ALIGN_PARAGRAPH.CENTER


def label_of(node: dict[str, Any]) -> str:
    return str(node["name"] or node["id"])


def main() -> None:
    work = json.load(sys.stdin.buffer)
    run = work["run"]
    options = {**work["config"], **work["params"]}
    nodes = [node for node in run["nodes"] if node["id"] != work["nodeId"]]

    names = [run["name"] or "", *map(label_of, run["nodes"])]
    language = str(options.get("language") or ("zh" if HAN.search("".join(names)) else "en"))
    if language[:2].lower() not in LANGUAGES:
        sys.exit(f'Expected "language" to be "en" or "zh", found {language!r}')
    name = str(work["config"].get("fileName") or "report").removesuffix(".docx") + ".docx"
    if os.path.basename(name) != name:
        sys.exit(f'Expected "fileName" to be a name with no folder, found {name!r}')

    report = Report(language[:2].lower())
    report.add_title(str(options.get("title") or run["name"] or report.word("title")), work["runId"])
    report.add_parameters(run["params"], nodes)
    report.add_steps(nodes)
    report.add_results(nodes)
    report.add_images(Path(work["inputDir"]))
    report.document.save(str(Path(work["outputDir"], name)))
    Path(work["outputDir"], "result.json").write_text(json.dumps({"report": name}))


if __name__ == "__main__":
    main()
