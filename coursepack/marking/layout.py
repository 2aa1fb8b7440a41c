"""Places a class diagram's boxes compactly, and finds each link a way between them.

Inheritance trees keep their shape, with leaf classes stacked under their parent. The other
classes stand in columns to the left. All lengths are in steps of a grid.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

Point = tuple[int, int]
Size = tuple[int, int]

GAP = 4  # between boxes, which leaves three lanes
INDENT = 3  # of a stacked leaf
STUB = 2  # the straight end of a link, which its arrowhead needs
PANE_SHAPE = 0.85  # width over height, of the place where it is shown
MOST_TO_SHUFFLE = 14
BEND, CROSSING, OVERLAP = 4, 3, 30  # what each costs a link, in steps


class Frame(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2


class BoxLayout:
    def __init__(
        self,
        sizes: Mapping[str, Size],
        parents: Mapping[str, str],
        links: Sequence[tuple[str, str]],
    ) -> None:
        """`parents` has no cycle. `links` only decide which boxes stand near each other."""
        self._sizes, self._links = sizes, links
        self._children = {name: [n for n in parents if parents[n] == name] for name in sizes}
        self.frames: dict[str, Frame] = {}
        self.branches: dict[str, list[Point]] = {}  # from each child to its parent
        roots = [name for name in sizes if name not in parents]
        left = 0
        for root in (name for name in roots if self._children[name]):
            left += self._place_tree(root, left, 0) + GAP
        self._place_singles([name for name in roots if not self._children[name]])
        self.area = _around(list(self.frames.values()), margin=GAP - 1)
        self._blocked = {
            (x, y)
            for frame in self.frames.values()
            for x in range(frame.x, frame.x + frame.width + 1)
            for y in range(frame.y, frame.y + frame.height + 1)
        }
        self._taken: set[tuple[Point, bool]] = set()  # and whether a line runs across or down
        for branch in self.branches.values():
            self._take(branch)

    def _place_tree(self, name: str, left: int, top: int) -> int:
        """Returns its width."""
        width, height = self._sizes[name]
        leaves = [child for child in self._children[name] if not self._children[child]]
        boughs = [child for child in self._children[name] if self._children[child]]
        below, right = top + height + GAP, left
        for bough in boughs:
            right += self._place_tree(bough, right, below) + GAP
        trunk, y = right + 1, below - (0 if boughs else 2)
        widest = max((self._sizes[leaf][0] for leaf in leaves), default=0)
        for leaf in leaves:
            self.frames[leaf] = Frame(right + INDENT, y, widest, self._sizes[leaf][1])
            y += self._sizes[leaf][1] + 1
        total = max(width, right - left + (INDENT + widest if leaves else -GAP))
        frame = Frame(left + (total - width) // 2, top, width, height)
        self.frames[name] = frame if boughs else Frame(left, top, total, height)
        bottom, bar = top + height, top + height + GAP - 1
        rise = [(frame.middle[0], bar), (frame.middle[0], bottom)]
        for bough in boughs:
            x = self.frames[bough].middle[0]
            self.branches[bough] = [(x, below), (x, bar), *rise]
        for leaf in leaves:
            x, y = self.frames[leaf].x, self.frames[leaf].y + 1
            up = [(trunk, bar), *rise] if boughs else [(trunk, bottom)]
            self.branches[leaf] = [(x, y), (trunk, y), *up]
        return total

    def _place_singles(self, names: list[str]) -> None:
        """In as many columns as let it be shown largest, and in the order with shortest links."""

        def extent(frames: dict[str, Frame]) -> float:
            area = _around(list(frames.values()))
            return max(area.width / PANE_SHAPE, area.height)

        def cost(order: list[str]) -> float:
            frames = self._in_columns(order, count)
            ends = [(frames[a].middle, frames[b].middle) for a, b in self._links]
            return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in ends) + 8 * extent(frames)

        count = min(range(1, 12), key=lambda count: extent(self._in_columns(names, count)))
        for i, j in 2 * list(combinations(range(min(len(names), MOST_TO_SHUFFLE)), 2)):
            swapped = list(names)
            swapped[i], swapped[j] = names[j], names[i]
            names = min(names, swapped, key=cost)
        self.frames = self._in_columns(names, count)

    def _in_columns(self, names: list[str], count: int) -> dict[str, Frame]:
        columns: list[list[str]] = [[] for _ in range(count)]
        heights, tops = [0] * count, {}
        for name in names:
            shortest = heights.index(min(heights))
            columns[shortest].append(name)
            tops[name] = heights[shortest]
            heights[shortest] += self._sizes[name][1] + GAP
        frames, left = dict(self.frames), 0
        for column in filter(None, columns):
            width = max(self._sizes[name][0] for name in column)
            left -= width + GAP + 1
            frames |= {n: Frame(left, tops[n], width, self._sizes[n][1]) for n in column}
        return frames

    def route(self, source: str, target: str) -> list[Point]:
        """The cheapest way from one box to another, or nothing if there is none."""
        goals = dict(self._ports(self.frames[target]))
        aim = self.frames[target]

        def guess(point: Point) -> int:
            across = max(aim.x - point[0], point[0] - aim.x - aim.width, 0)
            return across + max(aim.y - point[1], point[1] - aim.y - aim.height, 0)

        ways: list[tuple[int, int, Point, bool, tuple[Point, ...]]] = [
            (guess(outer), 0, outer, outer[1] == edge[1], (edge, outer))
            for outer, edge in self._ports(self.frames[source])
        ]
        heapq.heapify(ways)
        seen = set()
        while ways:
            _, cost, point, across, way = heapq.heappop(ways)
            if point in goals:
                self._take([*way, goals[point]])
                return [*way, goals[point]]
            if (point, across) in seen:
                continue
            seen.add((point, across))
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                step, level = (point[0] + dx, point[1] + dy), dy == 0
                # Not back along the stub that it has just left, or must yet take.
                backwards = (len(way) == 2 and step == _halfway(*way)) or (
                    step in goals and point == _halfway(step, goals[step])
                )
                if self._is_free(step) and (step, level) not in seen and not backwards:
                    paid = cost + 1 + (BEND if level != across else 0)
                    paid += OVERLAP if (step, level) in self._taken else 0
                    paid += CROSSING if (step, not level) in self._taken else 0
                    if step in goals and level != (goals[step][1] == step[1]):
                        paid += BEND
                    heapq.heappush(ways, (paid + guess(step), paid, step, level, (*way, step)))
        return []

    def _is_free(self, point: Point) -> bool:
        x, y, width, height = self.area
        return x < point[0] < x + width and y < point[1] < y + height and point not in self._blocked

    def _ports(self, frame: Frame) -> Iterator[tuple[Point, Point]]:
        """Where a link can meet a box: the outer end of a free stub, and its end on the edge."""
        x, y, width, height = frame
        sides = [
            *((i, y, 0, -1) for i in range(x + 2, x + width - 1, 2)),
            *((i, y + height, 0, 1) for i in range(x + 2, x + width - 1, 2)),
            *((x, i, -1, 0) for i in range(y + 1, y + height, 2)),
            *((x + width, i, 1, 0) for i in range(y + 1, y + height, 2)),
        ]
        for x, y, dx, dy in sides:
            stub = [(x + dx * n, y + dy * n) for n in range(1, STUB + 1)]
            crossed = (stub[0], dy != 0) in self._taken
            if not crossed and all(
                self._is_free(point) and (point, dy == 0) not in self._taken for point in stub
            ):
                yield stub[-1], (x, y)

    def _take(self, way: Sequence[Point]) -> None:
        for (x1, y1), (x2, y2) in pairwise(way):
            for x in range(min(x1, x2), max(x1, x2) + 1):
                self._taken |= {((x, y), y1 == y2) for y in range(min(y1, y2), max(y1, y2) + 1)}


def _halfway(start: Point, end: Point) -> Point:
    return (start[0] + end[0]) // 2, (start[1] + end[1]) // 2


def _around(frames: list[Frame], margin: int = 0) -> Frame:
    x = min((frame.x for frame in frames), default=0) - margin
    y = min((frame.y for frame in frames), default=0) - margin
    right = max((frame.x + frame.width for frame in frames), default=0) + margin
    bottom = max((frame.y + frame.height for frame in frames), default=0) + margin
    return Frame(x, y, right - x, bottom - y)
