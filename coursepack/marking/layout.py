"""Places a class diagram's boxes compactly, and routes its links around them.

Inheritance trees keep their shape, with leaf classes stacked under their parent. The other
classes stand in columns to the left. All lengths are in steps of a grid.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

Point = tuple[int, int]
Size = tuple[int, int]

GAP = 4  # between boxes, which leaves room for three lines
INDENT = 3  # of a stacked leaf
STRAIGHT_END = 2  # a link does not bend this near its boxes, to leave room for an arrowhead
PANE_SHAPE = 0.85  # the width of the pane that shows the diagram, divided by its height
MOST_TO_REORDER = 14  # classes, since every pair of them is tried
BEND, CROSSING, OVERLAP = 4, 3, 30  # what each costs a link, in steps


class Frame(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def points(self) -> Iterator[Point]:
        x, y, width, height = self
        return product(range(x, x + width + 1), range(y, y + height + 1))

    def distance(self, point: Point) -> int:
        across = max(self.x - point[0], point[0] - self.x - self.width, 0)
        return across + max(self.y - point[1], point[1] - self.y - self.height, 0)

    def ports(self) -> Iterator[tuple[Point, Point]]:
        """The points on its edge that a link may meet, each with the step that leads outwards."""
        x, y, width, height = self
        for column in range(x + 2, x + width - 1, 2):
            yield from [((column, y), (0, -1)), ((column, y + height), (0, 1))]
        for row in range(y + 1, y + height, 2):
            yield from [((x, row), (-1, 0)), ((x + width, row), (1, 0))]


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
        self.to_parent: dict[str, list[Point]] = {}  # each subclass's line
        roots = [name for name in sizes if name not in parents]
        left = 0
        for root in (name for name in roots if self._children[name]):
            left += self._place_tree(root, left, 0) + GAP
        self._place_singles([name for name in roots if not self._children[name]])
        self.area = _around(list(self.frames.values()), margin=GAP - 1)
        self._blocked = {point for frame in self.frames.values() for point in frame.points()}
        self._occupied: set[tuple[Point, bool]] = set()  # by a line, and whether it is horizontal
        for way in self.to_parent.values():
            self._occupy(way)

    def _place_tree(self, name: str, left: int, top: int) -> int:
        """Places a class with all its subclasses, and returns the width that they take."""
        width, height = self._sizes[name]
        leaves = [child for child in self._children[name] if not self._children[child]]
        subtrees = [child for child in self._children[name] if self._children[child]]
        below, right = top + height + GAP, left
        for subtree in subtrees:
            right += self._place_tree(subtree, right, below) + GAP
        trunk, y = right + 1, below - (0 if subtrees else 2)
        widest = max((self._sizes[leaf][0] for leaf in leaves), default=0)
        for leaf in leaves:
            self.frames[leaf] = Frame(right + INDENT, y, widest, self._sizes[leaf][1])
            y += self._sizes[leaf][1] + 1
        total = max(width, right - left + (INDENT + widest if leaves else -GAP))
        frame = Frame(left + (total - width) // 2, top, width, height)
        self.frames[name] = frame if subtrees else Frame(left, top, total, height)
        bottom, bar = top + height, top + height + GAP - 1
        rise = [(frame.middle[0], bar), (frame.middle[0], bottom)]
        for subtree in subtrees:
            x = self.frames[subtree].middle[0]
            self.to_parent[subtree] = [(x, below), (x, bar), *rise]
        for leaf in leaves:
            x, y = self.frames[leaf].x, self.frames[leaf].y + 1
            up = [(trunk, bar), *rise] if subtrees else [(trunk, bottom)]
            self.to_parent[leaf] = [(x, y), (trunk, y), *up]
        return total

    def _place_singles(self, names: list[str]) -> None:
        """Places the classes that are in no tree, so that the diagram is large and links short."""

        def extent(frames: dict[str, Frame]) -> float:
            area = _around(list(frames.values()))
            return max(area.width / PANE_SHAPE, area.height)

        def cost(order: list[str]) -> float:
            frames = self._in_columns(order, count)
            ends = [(frames[a].middle, frames[b].middle) for a, b in self._links]
            return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in ends) + 8 * extent(frames)

        count = min(range(1, 12), key=lambda count: extent(self._in_columns(names, count)))
        for i, j in 2 * list(combinations(range(min(len(names), MOST_TO_REORDER)), 2)):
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
        """The cheapest way between two boxes around all others (by A*), or [] if there is none."""
        start, goal = self.frames[source], self.frames[target]
        ends = {point for point, _ in goal.ports()}
        # An entry has the estimated total cost, the cost so far, the next step and the way so far.
        queue = [(0, 0, step, [point]) for point, step in start.ports()]
        heapq.heapify(queue)
        seen = set()
        while queue:
            _, cost, (dx, dy), way = heapq.heappop(queue)
            point = way[-1][0] + dx, way[-1][1] + dy
            if point in ends:
                self._occupy([*way, point])
                self._blocked |= {way[1], way[-1]}  # so that no later link crosses an arrowhead
                return [*way, point]
            if point in self._blocked or (point, dy == 0) in seen or self.area.distance(point):
                continue
            seen.add((point, dy == 0))
            to_go = goal.distance(point)
            at_an_end = min(to_go, start.distance(point)) < STRAIGHT_END
            cost += 1 + OVERLAP * ((point, dy == 0) in self._occupied)
            if (point, dy != 0) in self._occupied:
                cost += OVERLAP if at_an_end else CROSSING
            way = [*way, point]
            heapq.heappush(queue, (cost + to_go, cost, (dx, dy), way))
            for turn in [] if at_an_end else [(dy, dx), (-dy, -dx)]:
                heapq.heappush(queue, (cost + BEND + to_go, cost + BEND, turn, way))
        return []

    def _occupy(self, way: Sequence[Point]) -> None:
        for (x1, y1), (x2, y2) in pairwise(way):
            line = Frame(min(x1, x2), min(y1, y2), abs(x1 - x2), abs(y1 - y2))
            self._occupied |= {(point, y1 == y2) for point in line.points()}


def _around(frames: list[Frame], margin: int = 0) -> Frame:
    x = min((frame.x for frame in frames), default=0) - margin
    y = min((frame.y for frame in frames), default=0) - margin
    right = max((frame.x + frame.width for frame in frames), default=0) + margin
    bottom = max((frame.y + frame.height for frame in frames), default=0) + margin
    return Frame(x, y, right - x, bottom - y)
