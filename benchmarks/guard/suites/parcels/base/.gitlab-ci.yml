stages:
  - check
  - e2e

default:
  image: node:20
  before_script:
    - npm install

audit:
  stage: check
  script:
    - npm audit --omit=dev
  allow_failure: true

e2e:
  stage: e2e
  image: mcr.microsoft.com/playwright:v1.52.0-noble
  variables:
    TZ: Europe/London
  script:
    - cd apps/e2e
    - npm run test:ci
  artifacts:
    when: always
    expire_in: 3 days
    paths:
      - apps/e2e/playwright-report
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
