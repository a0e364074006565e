- id: by-title
  query: algebra
  finds: [MATH101]
- id: by-code-prefix
  query: MATH
  finds: [MATH101, MATH201, MATH310]
- id: accents-ignored
  query: moliere
  finds: [FREN230]
- id: by-lecturer
  query: Dr Anand
  finds: [PHIL120, PHIL240]
