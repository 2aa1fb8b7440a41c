# Plain mkdocs commands give the student edition. docs/staff/site.md explains the rest.
site_name: Course  # the name and the address come from course.yml
strict: true

nav:  # pages that an edition withholds are dropped from this list
  - Start here: index.md
  - GuessingGame: guessing-game.md
  - Project 2:
      - 2.1 Written answers: written.md
      - The rules of RotLA: rotla/rules.md
      - Watch a game: rotla/replay.md
      - 2.2 Build RotLA: rotla/tasks.md
      - 2.2 Interface: rotla/interface.md
      - 2.2 What to hand in: rotla/hand-in.md
  - Check your work: check.md
  - Help:
      - Grading and deadlines: grading.md
      - Submitting: submitting.md
      - Rulings: rulings.md
      - FAQ: faq.md
  - Solutions:
      - GuessingGame: solutions/guessing-game.md
      - Written answers: solutions/written.md
      - RotLA design: solutions/rotla-design.md
      - RotLA code: solutions/rotla-code.md
      - RotLA output: solutions/rotla-output.md
  - Staff:
      - staff/manual.md
      - staff/course-file.md
      - staff/adding.md
      - staff/figures.md
      - staff/upgrading.md
      - staff/site.md
      - staff/collecting.md
      - staff/class-grading.md
      - staff/gradebook.md
      - staff/marking.md
      - staff/diagrams.md
      - staff/marking-written.md
      - staff/marking-rotla.md
      - staff/grader.md
      - staff/captured-runs.md
      - staff/security.md
      - staff/architecture.md
      - staff/speed.md

theme:
  name: material
  font: false  # web fonts would be requests to another site
  favicon: assets/die.svg
  icon:
    logo: material/dice-5
  features:
    - content.code.copy
    - content.tabs.link
    - navigation.footer
    - navigation.sections
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
extra_css: [assets/site.css]
extra_javascript: [assets/site.js]

plugins:
  - search:
      separator: '[\s\-,:;"()\[\]]+|\.(?!\d)'  # so that a word in quotes or brackets is found
  - coursepack

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - footnotes
  - tables
  - toc: {permalink: true, toc_depth: 3}
  - plantuml_markdown: {format: svg, alt: ""}
  - pymdownx.details
  - pymdownx.highlight: {line_spans: line, linenums_style: pymdownx-inline, pygments_lang_class: true}
  - pymdownx.keys
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}

validation:
  absolute_links: warn
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

watch: [course.yml, uml, reference_solution, starter, autograder]
