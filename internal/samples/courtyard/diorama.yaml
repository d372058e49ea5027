diorama: 1
items:
  - name: coin
    title: Coin
  - name: berries
    title: Berries
    heals: 25
  - name: key
    title: Iron key
    stack: 1
    price: 5
    key: 1
  - name: crown
    title: The lost crown
    stack: 1
components:
  note:
    doc: A reminder for whoever works on the level next.
    fields:
      text: string
      done: bool
