variables: {has_key: false, opened: false}
conversations:
  well: {once: true}
  pedlar: {if: has_key}
  door: {if: has_key}
goals: {open_the_door: opened}
