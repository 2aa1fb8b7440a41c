"""What `build` and `serve` warn of."""

from datetime import datetime, timezone

from coursepack.config.course_file import CourseFile
from coursepack.config.warnings import term_warnings
from coursepack.course import Course
from coursepack.generate.checks import rules_off_the_page
from coursepack.site.added import stand_ins
from coursepack.site.check_page import check_page_warnings


def course_warnings(course: Course) -> list[str]:
    cut = CourseFile(course.root / "course.yml").cut_short()
    return [
        *(f"course.yml, {warning}" for warning in cut),
        *(
            f"there is no docs/{page}, so that assignment's page has only its dates and points."
            for page in stand_ins(course)
        ),
        *(
            f"{name} has a check of {rule}, so {remedy}."
            for name in course.added_programs
            for rule, remedy in rules_off_the_page(course, name)
        ),
        *check_page_warnings(course),
        *term_warnings(course.config, datetime.now(timezone.utc)),
    ]
