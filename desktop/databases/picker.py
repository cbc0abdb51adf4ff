"""A list of tables to tick, in groups, with a search."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from tallyroom.desktop.look.parts import search_field
from tallyroom.desktop.look.theme import icon
from tallyroom.desktop.look.widgets import button, column, label, row

Place = tuple[str, str]
"""A group and a name in it."""

_MOST_OPEN_GROUPS = 3


class TablePicker(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._search = search_field(self.tr("Find a table"))
        self._search.textChanged.connect(self._narrow)
        self._tree = QTreeWidget(columnCount=2)
        self._tree.setHeaderHidden(True)
        self._tree.setUniformRowHeights(True)
        self._tree.setAccessibleName(self.tr("Tables"))
        self._tree.header().setStretchLastSection(False)
        self._tree.header().setSectionResizeMode(0, self._tree.header().ResizeMode.Stretch)
        self._tree.header().setSectionResizeMode(1, self._tree.header().ResizeMode.ResizeToContents)
        self._tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._tree.itemChanged.connect(self._ticked)
        self._count = label("", "small")
        every = button(self.tr("All"), lambda: self._tick_shown(Qt.CheckState.Checked), "quiet")
        none = button(self.tr("None"), lambda: self._tick_shown(Qt.CheckState.Unchecked), "quiet")
        self.setLayout(column(self._search, self._tree, row(self._count, every, none, gap=0, grow=0), gap=6, grow=1))

    def fill(
        self, groups: Mapping[str, Sequence[str]], ticked: Collection[Place], remarks: Mapping[Place, str] | None = None
    ) -> None:
        self._tree.blockSignals(True)
        self._tree.clear()
        folder, table = icon("database"), icon("table")
        for group, names in groups.items():
            parent = QTreeWidgetItem(self._tree, [group])
            parent.setIcon(0, folder)
            for name in names:
                item = QTreeWidgetItem(parent, [name, (remarks or {}).get((group, name), "")])
                item.setIcon(0, table)
                item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
                item.setCheckState(0, Qt.CheckState.Checked if (group, name) in ticked else Qt.CheckState.Unchecked)
            parent.setExpanded(len(groups) <= _MOST_OPEN_GROUPS or any((group, name) in ticked for name in names))
        self._narrow()
        self._settle()

    def ticked(self) -> list[Place]:
        return [
            (group.text(0), item.text(0))
            for group in self._groups()
            for item in _children(group)
            if item.checkState(0) == Qt.CheckState.Checked
        ]

    def _groups(self) -> list[QTreeWidgetItem]:
        return list(_children(self._tree.invisibleRootItem()))

    def _ticked(self, item: QTreeWidgetItem) -> None:
        # Qt's own tristate would tell us of each of a thousand tables in turn.
        self._tree.blockSignals(True)
        for child in _children(item):
            if not child.isHidden():
                child.setCheckState(0, item.checkState(0))
        self._settle()

    def _tick_shown(self, state: Qt.CheckState) -> None:
        self._tree.blockSignals(True)
        for item in (item for group in self._groups() for item in _children(group) if not item.isHidden()):
            item.setCheckState(0, state)
        self._settle()

    def _settle(self) -> None:
        for group in self._groups():
            states = {item.checkState(0) for item in _children(group)}
            group.setCheckState(0, states.pop() if len(states) == 1 else Qt.CheckState.PartiallyChecked)
        self._tree.blockSignals(False)
        total = sum(group.childCount() for group in self._groups())
        self._count.setText(self.tr("{ticked:,} of {total:,} chosen").format(ticked=len(self.ticked()), total=total))
        self.changed.emit()

    def _narrow(self) -> None:
        wanted = self._search.text().strip().casefold()
        for group in self._groups():
            for item in _children(group):
                item.setHidden(wanted not in f"{group.text(0)}.{item.text(0)}".casefold())
            group.setHidden(all(item.isHidden() for item in _children(group)))
            group.setExpanded(group.isExpanded() or bool(wanted))


def _children(item: QTreeWidgetItem) -> Iterator[QTreeWidgetItem]:
    return filter(None, (item.child(number) for number in range(item.childCount())))
