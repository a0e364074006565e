Feature: Ironleaf gym membership
  Manual checks for the portal, reception and the turnstiles.

  # Joining

  @TC-01 @BR-01
  Scenario: Applicant aged 15 cannot join
    Given the sign-up form is open
    When I enter a date of birth that makes the applicant 15 years old
    And I submit the form
    Then the application is refused
    And no membership is created

  @TC-02 @BR-01
  Scenario: Joining on the sixteenth birthday
    Given the applicant turns 16 today
    When I complete the sign-up form with the email new.member@example.com
    And I submit the form
    Then the membership is created

  @TC-03 @BR-02
  Scenario: Joining fee on the order summary
    Given a new customer has picked the Premium plan
    When I continue to the order summary
    Then the joining fee is £35

  @TC-04 @BR-03
  Scenario: Standard plan price
    Given I am on the home page
    When I open the Plans page
    And I select the Standard plan
    Then the price shown is £39 per month

  @TC-05 @BR-04
  Scenario: Student discount
    Given the applicant has verified student status
    When I choose a plan
    And I open the price breakdown
    Then the price looks about right

  @TC-06 @BR-05
  Scenario: Second membership with an email already in use
    Then the sign-up is refused and no second membership exists

  @TC-07 @BR-06
  Scenario: Welcome email arrives
    Given the sign-up form is open
    When I sign up as Harriet Colbeck with the email harriet.colbeck84@gmail.com
    And I open that inbox
    Then the welcome email is there

  @TC-08
  Scenario: Club finder by town
    Given Ironleaf has two clubs in Leeds
    When I search the club finder for "Leeds"
    Then both Leeds clubs are listed

  @TC-09 @BR-04
  Scenario: Student rate on a £50 plan
    Given a verified student has a plan that costs £50 per month
    When the monthly billing run takes place
    And I check if the invoice has a discount line
    Then the invoice has a discount line of £10
    And the amount due is £40

  @TC-10 @BR-03
  Scenario: Standard plan price check
    Given I am on the home page
    When I open the Plans page
    And I select the Standard plan
    Then the price shown is £39 per month

  @TC-11 @BR-02
  Scenario: Joining fee on the first invoice
    Given a member joined at reception yesterday
    When I open the member's invoices
    And I open the first invoice

  # At the club

  @TC-12 @BR-07
  Scenario: Frozen member at the turnstile
    Given the membership is frozen
    When the member scans their card at the turnstile
    Then the turnstile stays locked
    And entry is refused

  @TC-13 @BR-08
  Scenario: Off-Peak entry in the morning
    Given an Off-Peak member arrives at 10:30
    When the member scans their card
    And if the reader does not beep, they scan the app code instead
    Then the turnstile opens

  @TC-14 @BR-09
  Scenario: Premium member with four guests
    Given a Premium member is at reception
    When the receptionist registers 4 guests for this visit
    Then all 4 guests are admitted

  @TC-15 @BR-08
  Scenario: Off-Peak entry in the evening
    Given an Off-Peak member arrives at 18:00
    When the member scans their card at the turnstile
    Then entry is refused
    And the screen says "Ask at reception if you want to upgrade"

  @TC-16 @BR-10
  Scenario: Charge for a replacement card
    Given a member has lost their card
    When the receptionist opens the member's record
    And the receptionist orders a replacement card
    Then the member is charged £5

  @TC-17 @BR-41
  Scenario: Locker rental
    Given locker 12 is free
    When the receptionist assigns locker 12 to member M-2210
    Then locker 12 is shown as Rented

  @TC-18 @BR-09
  Scenario: Premium member with one guest
    When TBD
    Then the guest is admitted

  @TC-19 @BR-07
  Scenario: Entry after a freeze has ended
    Given the member's freeze ended yesterday
    When the member scans their card at the gate
    Then the gate behaves appropriately

  @TC-20 @BR-09
  Scenario: Premium member with two guests
    Given a Premium member is at reception
    When the receptionist registers 2 guests for this visit
    Then both guests are admitted

  @TC-21 @BR-01
  Scenario: A 15-year-old is not able to join
    Given the sign-up form is displayed
    When I type a date of birth that makes the applicant 15 years old
    And I send the form
    Then the application is rejected
    And no membership is created

  # Classes

  @TC-22 @BR-11
  Scenario: Booking a class three days ahead
    Given a yoga class starts in 3 days
    When I open the timetable
    And I press Book on the yoga class
    Then TODO

  @TC-23 @BR-12
  Scenario: Sixth class booking is refused
    Given I have 5 upcoming class bookings
    When I open the timetable
    And I try to book one more class
    Then the booking is refused
    And I still have 5 bookings

  @TC-24 @BR-13
  Scenario: Joining a waiting list
    Given I am signed in to the portal
    When I open tomorrow's spin class
    And if it is full I join the waiting list, otherwise I book a place
    Then the class appears under My Classes

  @TC-25 @BR-11
  Scenario: Booking opens one week ahead
    Given a pilates class starts in exactly one week
    When I open that class in the timetable
    Then the Book button is enabled

  @TC-26 @BR-13
  Scenario: Waiting list offer for a full class
    Given the boxing class has no free places
    When I open the boxing class page
    Then the page is clear and easy to use

  @TC-27
  Scenario: Rating an instructor
    Given I attended a class yesterday
    When I give the instructor 4 stars
    Then the class shows my rating of 4 stars

  @TC-28 @BR-07
  Scenario: No way in during a freeze
    Given a customer's membership is currently on freeze
    When they tap their pass on the entrance gate
    Then the gate does not open and they are not let in

  @TC-29 @BR-12
  Scenario: First class booking of a new member
    Then the booking is confirmed and listed under My Classes

  # Payments

  @TC-30 @BR-16
  Scenario: Receptionist issues a refund
    Given I am signed in as a receptionist
    When I open a payment of £39
    And I press Refund and confirm
    Then the refund of £39 is issued

  @TC-31 @BR-16
  Scenario: Club manager issues a refund
    Given I am signed in as a club manager
    When I open payment 20250211-004518
    And I refund £12 to the card **** 4242
    Then the refund is recorded correctly, with the amount £12 and the status Refunded

  @TC-32 @BR-18
  Scenario: Paying by card
    Given a monthly fee is due
    When I pay with the card 4658 5827 1930 4622, expiry 08/28, CVV 617
    Then the fee is marked Paid

  @TC-33 @BR-17
  Scenario: Monthly payment fails
    Given the payment sandbox is set to decline
    When the monthly billing run takes place
    And I open the member's record

  @TC-34 @BR-18
  Scenario: Setting up a direct debit
    Given I am on the Payment Method page
    When I choose direct debit
    And I enter the account holder Owen Tredwell and the IBAN GB24 BARC 2038 4173 9205 84
    Then direct debit is shown as my payment method

  @TC-35 @BR-17
  Scenario: Status after a successful payment
    Given an active member's fee was collected today
    When I search for the member
    And if more than one record comes up, I open the newest
    Then the status is Active

  @TC-36 @BR-12
  Scenario: Sixth class booking gets rejected
    Given I already have 5 upcoming class bookings
    When I go to the timetable
    And I attempt to book another class
    Then the booking is rejected
    And I still have 5 bookings

  @TC-37 @BR-57
  Scenario: Buying a gift voucher
    Given I am in the portal shop
    When I buy a £30 gift voucher
    Then a voucher code is displayed

  # Managing a membership

  @TC-38 @BR-20
  Scenario: End date after giving notice
    Given I have an active membership
    When I give notice in the portal today
    Then the membership ends 60 days after the notice

  @TC-39 @BR-19
  Scenario: Four-month freeze is refused
    Given I have an active membership
    When I request a freeze of 4 months
    Then the request is refused
    And the membership stays Active

  @TC-40 @BR-19
  Scenario: One-month freeze
    When steps to be written
    Then the membership is frozen for 1 month

  @TC-41 @BR-21
  Scenario: Signing in after one failed attempt
    Given my account has 1 failed sign-in attempt
    When I sign in as "dpennock" with the password "Tr0wbridge!Oak71"
    Then the portal home page opens

  @TC-42 @BR-22
  Scenario: Changing the postal address
    Given I am on the Contact Details page
    When I change my address to 1 Example Street
    And I press Save
    Then everything works as expected

  @TC-43 @BR-21
  Scenario: Lock after five failed attempts
    Given I am on the sign-in page
    When I enter a wrong password 5 times in a row
    And in case a captcha appears, I solve it and carry on
    Then the account is locked

  @TC-44 @BR-22
  Scenario: Changing the email address
    Given I am signed in to the portal
    When I change my email to changed@example.com
    And I save the change
    Then ???

  @TC-45 @BR-19
  Scenario: Three-month freeze is accepted
    Given I have an active membership
    When I request a freeze of 3 months
    Then the request is accepted
    And the membership is frozen for 3 months
