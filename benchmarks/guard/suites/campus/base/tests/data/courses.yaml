algebra:
  code: MATH101
  title: Linear Algebra
  credits: 20
  slot: Mon 09:00
logic:
  code: PHIL120
  title: Formal Logic
  credits: 10
  slot: Mon 09:00
topology:
  code: MATH310
  title: Topology
  credits: 20
  needs: MATH201
ceramics:
  code: ARTS150
  title: Studio Ceramics
  credits: 10
  waiting: [Noor Haddad, Tom Vesely]
thesis:
  code: HIST400
  title: Dissertation
  credits: 40
