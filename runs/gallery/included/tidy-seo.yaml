format: 1
name: Tidy alt text and SEO
description: Gives each image with no alt text its product's title, and shortens alt and SEO text that is too long.
steps:
- key: tidy
  title: Fill in and shorten the text
  capability: catalog.fix
  args: {rules: [alt_text_missing, alt_text_too_long, seo_title_too_long, seo_description_too_long]}
tests:
- name: Three images get their product's title, and nothing else is fixed
  store: sample
  expect:
    rows:
    - {after: Milk Jug}
    - {after: Spoon Rest}
    - {after: Soap Dish}
