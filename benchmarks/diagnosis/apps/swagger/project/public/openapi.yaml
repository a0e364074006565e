openapi: 3.0.3
info:
  title: Skerry Ferries API
  version: 2.3.0
  description: Timetables, fares and bookings for the island routes.
  x-quota:
    requests: 600
    per: hour
servers:
  - url: /api
tags:
  - name: Timetable
    description: Ports and sailings
  - name: Fares
    description: What a crossing costs
  - name: Bookings
    description: Reserve and cancel places
paths:
  /ports:
    get:
      tags: [Timetable]
      operationId: listPorts
      summary: List ports
      responses:
        '200':
          description: Every port that we serve
  /ports/{code}/tide:
    get:
      tags: [Timetable]
      operationId: getTide
      summary: Next high water
      parameters:
        - { name: code, in: path, required: true, schema: { type: string } }
      responses:
        '200':
          description: The harbour office's prediction
  /sailings:
    get:
      tags: [Timetable]
      operationId: listSailings
      summary: Find sailings
      parameters:
        - name: from
          in: query
          required: true
          description: Port of departure
          schema: { type: string }
      responses:
        '200':
          description: Sailings, earliest first
  /fares/quote:
    get:
      tags: [Fares]
      operationId: quoteFare
      summary: Quote a fare
      parameters:
        - { name: adults, in: query, schema: { type: integer } }
        - { name: children, in: query, schema: { type: integer } }
        - { name: bicycles, in: query, schema: { type: integer } }
      responses:
        '200':
          description: The price of a single crossing
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Quote' }
  /bookings:
    post:
      tags: [Bookings]
      operationId: createBooking
      summary: Make a booking
      security: [{ ApiKey: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewBooking' }
      responses:
        '201':
          description: The booking was made
        '422':
          description: The booking was refused
  /bookings/{reference}:
    parameters:
      - { name: reference, in: path, required: true, schema: { type: string } }
    get:
      tags: [Bookings]
      operationId: getBooking
      summary: Look up a booking
      security: [{ ApiKey: [] }]
      responses:
        '200':
          description: The booking
        '404':
          description: The reference is unknown
    delete:
      tags: [Bookings]
      operationId: cancelBooking
      summary: Cancel a booking
      security: [{ ApiKey: [] }]
      responses:
        '200':
          description: The booking was cancelled
components:
  securitySchemes:
    ApiKey: { type: apiKey, in: header, name: X-Api-Key }
  schemas:
    Quote:
      type: object
      properties:
        total: { type: string, example: '12.40' }
        currency: { type: string, example: GBP }
    NewBooking:
      type: object
      required: [sailing, passenger]
      properties:
        sailing: { type: string, example: S101 }
        passenger: { type: string, example: Morag Sinclair }
        date: { type: string, format: date, example: '2099-06-01' }
