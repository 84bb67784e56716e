format: jb-book
root: book/index
parts:
  - caption: Before you start
    chapters:
      - file: book/setup
      - file: book/one-hour
  - caption: Part I. The method
    numbered: 1
    chapters:
      - file: book/01-idea
      - file: book/02-distance-in-space
      - file: book/03-distance-between-patterns
      - file: book/04-scaling
      - file: book/05-choosing-k
  - caption: Part II. Projects
    numbered: 1
    chapters:
      - file: book/06-movies
      - file: book/07-dating
      - file: book/08-digits
  - caption: Part III. Going further
    numbered: 1
    chapters:
      - file: book/09-ties-and-traps
      - file: book/10-why-it-works
      - file: book/11-regression
      - file: book/12-churn-and-fraud
      - file: book/13-scikit-learn
      - file: book/14-making-it-fast
      - file: book/15-your-own-data
  - caption: Part IV. Beyond the ruler
    numbered: 1
    chapters:
      - file: book/16-learning-the-distance
      - file: book/17-words-and-meaning
      - file: book/18-how-sure-is-it
      - file: book/19-when-the-rows-are-people
  - caption: Reference
    chapters:
      - file: book/summary
      - file: book/glossary
      - file: book/reference
      - file: book/assignment
      - file: book/instructors
      - file: book/data-credits
      - file: book/bibliography
