$name:
  title: "$title"
  status: draft  # draft, open or solved
  due: $due
  late:
    - {hours: 48, penalty: 10}
  points: 10
  rubric:
    - {title: Code, points: 10, automatic: {code: 10}}
