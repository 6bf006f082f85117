---
submission_0:
  :submitters:
  - :name: Ann Test
    :sid: ann
    :email: ann@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_1:
  :submitters:
  - :name: Bo Test
    :sid: bo
    :email: bo@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_2:
  :submitters:
  - :name: Cy Test
    :sid: cy
    :email: cy@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_3:
  :submitters:
  - :name: Di Test
    :sid: di
    :email: di@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_4:
  :submitters:
  - :name: Ed Test
    :sid: ed
    :email: ed@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_5:
  :submitters:
  - :name: Fay Test
    :sid: fay
    :email: fay@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_6:
  :submitters:
  - :name: Gus Test
    :sid: gus
    :email: gus@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_7:
  :submitters:
  - :name: Hal Test
    :sid: hal
    :email: hal@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_8:
  :submitters:
  - :name: Ida Test
    :sid: ida
    :email: ida@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_9:
  :submitters:
  - :name: Jo Test
    :sid: jo
    :email: jo@example.edu
  :created_at: 2026-02-11 10:00:00.000000000 -05:00
submission_10:
  :submitters:
  - :name: Kim Test
    :sid: kim
    :email: kim@example.edu
  :created_at: 2026-02-12 10:00:00.000000000 -05:00
submission_11:
  :submitters:
  - :name: Lu Test
    :sid: lu
    :email: lu@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
submission_12:
  :submitters:
  - :name: Mo Test
    :sid: mo
    :email: mo@example.edu
  :created_at: 2026-02-09 10:00:00.000000000 -05:00
