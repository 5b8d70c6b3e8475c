# Model-written and model-labelled. The weights are fitted on `errands` and `neighbours`.
# `office` and `town` are only scored.
errands:
  sources:
    water_bill: What is owed to the water company and by when
    toll_pass: Money left on the motorway toll tag
    dry_cleaning: Whether clothes at the cleaner are ready for collection
    gym_visits: Dates of past visits to the gym
    passport_renewal: Progress of the passport renewal
    wish_list: Gifts saved on the wish list
    school_lunch: What the school canteen serves each day
    bus_times: Next departures from the local bus stop
    student_loan: Outstanding student debt and its monthly payment
    sick_days: Sick leave taken and remaining this year
    car_battery: Charge and range of the electric car
    hotel_booking: Details of the upcoming hotel stay
    gift_cards: Value remaining on gift cards
    air_filter: When the furnace filter was last replaced
    lottery: Latest winning lottery numbers
    snow_report: Snow depth and open runs at the ski resort
    data_usage: Mobile data used in this billing cycle
    jury_duty: Whether I must report for jury service
  live:
    water_bill: [how much is the water this quarter, when do i have to pay the water people, whats
        the damage on water, i need the due date for my water bill, am i behind with the water
        company, water bill amount, tell me what i owe for water, how many days do i have to settle
        the water bill]
    toll_pass: [how much is on my toll tag, do i need to reload the toll pass, is there enough
        on the tag for the bridge, toll balance pls, will my transponder cover the turnpike tomorrow,
      let me know what remains on my toll account, has my toll credit run out, i want to see my
        toll funds]
    dry_cleaning: [is my suit ready, can i pick up my shirts yet, are the cleaners done with my
        dress, when can i collect my dry cleaning, check on my dry cleaning, did they finish pressing
        my jacket, i was wondering if my clothes are ready to be picked up, 'dry cleaning done?']
    gym_visits: [when did i last go to the gym, how many times did i work out in may, how long
        has it been since i hit the gym, tell me the last day i trained, did i go to the gym on
        monday, what was the date of my most recent workout, look up my gym attendance, how often
        have i been to the gym lately]
    passport_renewal: [has my passport been sent out, where are they with my passport, any word
        on the new passport, is my pasport renewal done, i'd like an update on my passport, how
        much longer till i get my passport, did the renewal of my passport go through, find out
        if my passport was issued]
    wish_list: [whats on my wish list, did i put headphones on my wishlist, read my wish list
        to me, is a blender among the gifts i saved, what presents did i ask for, how many things
        are on the wish list, go through my wish list, do i have boots on the list of gifts]
    school_lunch: [what are the kids having for lunch today, is it pizza at school tomorrow, school
        menu for friday, what's the cafeteria serving, tell me what food the school has on thursday,
      is there a vegetarian option at school today, what will emma eat at school, i need to know
        today's school lunch]
    bus_times: [when's the next bus, how long until the 42 comes, did i miss the bus, is the bus
        running late, what time does the last bus leave, bus times, how soon can i catch a bus
        downtown, give me the next three buses]
    student_loan: [how much do i still owe for college, what's left on my student loan, what is
        the monthly payment on my student loans, how close am i to paying off school, student
        loan balance, i would like to know the size of my student debt, what do i have to pay
        on the loan this month, tell me the payoff amount for my loan]
    sick_days: [how many sick days do i have, have i used up my sick leave, how many times have
        i called in sick, can i take another sick day, sick time remaining, i want to know the
        number of days i was out ill, what's my sick leave at, count the sick days i took]
    car_battery: [is the car charged, how far can i drive right now, do i have the range to reach
        denver, whats the battery at in the car, should i plug in the car tonight, will the car
        make it to work and back, how many miles of charge are left, tell me my cars state of
        charge]
    hotel_booking: [which hotel am i staying at, what time is check in, is my room in lisbon confirmed,
      how many nights did i book, does my hotel include breakfast, what's the confirmation number
        for the hotel, verify my reservation at the marriott, where are we sleeping in rome]
    gift_cards: [how much is on my starbucks card, do i have any gift cards, is there anything
        left on that target gift card, gift card balance, what are my gift certificates worth,
      did i use up the amazon voucher, check the value of my gift cards, can i cover 30 dollars
        with my gift card]
    air_filter: [when did i change the furnace filter, is the filter due for a change, how old
        is the air filter, how long ago was the filter swapped, do i need a new furnace filter
        yet, what date was the filter put in, tell me when the filter was last done, has the filter
        been replaced this year]
    lottery: [what were last nights lotto numbers, did my ticket win, powerball results, what
        numbers came up on saturday, read me the winning numbers, did anyone hit the jackpot,
      i need the lottery results, what was drawn in the lottery]
    snow_report: [how's the snow on the mountain, are the slopes open, is it worth going skiing
        tomorrow, how much powder fell at vail, ski conditions, which runs are closed, is there
        enough snow to ski, let me know the base depth at the resort]
    data_usage: [how much data have i used, am i close to my data cap, how many gigs do i have
        left, will i go over on data this month, data usage, tell me how much of my phone plan
        is gone, did i exceed my data, what's my mobile data at]
    jury_duty: [do i have jury duty tomorrow, when do i have to show up at the courthouse, was
        my juror group called, am i excused from jury service, jury duty status, what day is my
        jury duty, find out if i need to report to court, is my jury summons still on]
  other: [what's your favourite season, do you get bored, are you married, how old are you anyway,
    where do you live, you're pretty smart, thanks a bunch, good night then, i had a rough day,
    say something nice, what languages do you speak, can you keep a secret, do you have a sense
      of humor, who's your best friend, what can i ask you, nice to meet you, that's not what
      i meant, yep that's right, no thanks, i'm not sure, how tall is the eiffel tower, who won
      world war one, what's the capital of peru, how far away is mars, tell me about octopuses,
    how many ounces in a liter, what does frugal mean, spell restaurant, how do you say bus in
      german, what's 18 percent of 240, who invented the lottery, what is the biggest hotel in
      the world, how much water is in the human body, why is snow white, what year did the first
      electric car come out, how many people sit on a jury, where does skiing come from, what
      is a toll road, which country has the strongest passport, is it true that cold weather makes
      you sick, how do i get a wine stain out of a shirt, what's the best way to pay off student
      loans, how do i fold a suit for travel, teach me a good gym routine, steps to replace a
      furnace filter, what should i pack in a kid's lunch, i need tips for saving on data, how
      can i get out of jury duty, what gift should i buy my dad, show me how to jump start a car,
    what do i need to apply for a passport, help me learn to ski, can you wash wool in hot water,
    how often should you work out, i want to know how to lower a water bill, what's a good hotel
      chain, explain how loans work, how long do car batteries usually last, give me ideas for
      a birthday gift, is it bad to charge a car every night, play some jazz, turn the volume
      down, set a timer for ten minutes, call mom, speak slower, roll two dice, stop, write a
      note to the school, text dan that i'm on the bus, repeat that, change your voice, sing me
      a song, make up a story about a bus, switch to spanish, pick a number between 1 and 50,
    i love the snow, the bus was packed this morning, my suit looks great, i feel like i won the
      lottery, that hotel was lovely, i'm sick of this rain, the jury is still out on that one,
    i wish i could fly, it took a toll on me, you have a real gift, i hate the gym, school was
      more fun in my day, water under the bridge, my brother bought an electric car, lunch was
      delicious]
office:
  sources:
    expense_claims: Status of submitted expense claims
    desk_booking: Which hot desks are free
    bonus: Size and date of the annual bonus
    forklifts: Which forklifts are in service
    visa_cases: Immigration cases of staff and their stage
    commission: Sales commission earned this quarter
    coffee_machine: Beans, water and faults of the office coffee machine
    badge_log: Who has badged into the building
    rfp_tracker: Bids that we have submitted and their outcomes
    software_seats: Software licences bought and in use
    overtime: Overtime hours worked by each employee
    mailroom: Parcels waiting in the mailroom
    safety_training: Who has completed the required safety courses
    share_price: The company's current share price
    generator: Fuel and last test of the standby generator
    petty_cash: Cash in the office cash box
  live:
    expense_claims: [did my expenses get approved, when will i be paid back for the conference,
      has finance looked at my receipts, where is my reimbursement, was the taxi claim rejected,
      expense report status, i need to know if my claim went through, any of my expenses still
        pending]
    desk_booking: [is there a desk free tomorrow, where can i sit today, did i book a desk for
        tuesday, any seats left on the third floor, is the window desk taken, free desks, show
        me the open workstations, who has desk 14]
    bonus: [how big is my bonus, when do bonuses get paid, am i getting a bonus this year, what
        will my bonus come to, bonus date, i'd like to know the amount of my bonus, has the bonus
        been announced, tell me when to expect my bonus]
    forklifts: [how many forklifts are working, is truck 3 back from repair, any forklift available,
      are all the lift trucks running, which forklift is down, forklift status, can i get a forklift
        for bay 2, is the big forklift fixed]
    visa_cases: [where is priya's visa at, did the work permit come through, any immigration cases
        stuck, has the h1b been filed, whose visa runs out next, update on the green card for
        chen, how many visas are pending, was omar's sponsorship approved]
    commission: [how much commission have i made, what's my cut this quarter, commission so far,
      did the acme deal count toward my commission, what have i earned on sales, tell me my commission
        total, am i making more commission than last quarter, how much will my commission check
        be]
    coffee_machine: [is the coffee machine working, are we out of beans, does the espresso maker
        need water, can i get a coffee right now, 'coffee machine broken again?', does the machine
        need descaling, how are we on coffee, check the coffee maker]
    badge_log: [is sarah in the office, who came in this morning, what time did mark get in, was
        anybody in the building on sunday, how many people are on site, did the cleaner swipe
        in, who was last to leave, show me todays badge entries]
    rfp_tracker: [did we win the city contract, how many bids are out, any news on the hospital
        tender, which proposals did we lose, when do we hear about the airport bid, what's our
        win rate this year, status of the bids, did the proposal for delta go in]
    software_seats: [do we have a spare photoshop licence, how many seats are unused, who has
        a figma license, are we over on licenses, can i get a seat for the new hire, license count,
      how many copies of office did we buy, list the software we are licensed for]
    overtime: [how much overtime did jo do, who's over 40 hours, what are my extra hours this
        month, is anyone racking up OT, overtime totals, how many hours over am i, tell me the
        overtime for last week, did the night crew work extra]
    mailroom: [is there a package for me, did anything come for accounting, has my monitor been
        delivered, anything in the mailroom, how many boxes are waiting downstairs, did fedex
        drop something off, check if my parcel is here, do i have a delivery to pick up]
    safety_training: [has everyone done the fire training, who still needs the safety course,
      am i up to date on my training, did luis finish first aid, how many have completed the course,
      when does my certification lapse, training completion, list the people missing their safety
        training]
    share_price: [what's our stock at, how are the shares doing, did the stock go up today, what
        did we close at, share price, how much is one share worth right now, is the stock down,
      give me the latest quote for our stock]
    generator: [will the generator start if we lose power, when was the genset last tested, how
        much diesel is in the generator, is the backup generator ok, how long can the generator
        run, generator fuel, did the generator pass its test, do we need to refuel the generator]
    petty_cash: [how much petty cash is there, do we have 50 bucks in the box, is the cash box
        low, what's in the tin, petty cash balance, can i take twenty from petty cash, does the
        float need topping up, tell me how much cash we have on hand]
  other: [hows your morning going, do you like your job, are you smarter than me, who do you work
      for, do you drink coffee, what do you do for fun, lol good one, ok see you tomorrow, appreciate
      the help, you there, sorry i was rude, what's your name again, do you ever take a day off,
    tell me about yourself, i'm back, hmm let me think, sounds good to me, never mind that, are
      you recording me, happy friday, what does rfp stand for, who founded microsoft, what is
      a stock split, how does a diesel generator work, where is coffee grown, how much does a
      forklift weigh, what's the difference between a visa and a permit, how many work days are
      in a year, when was the stock market crash, what is petty cash, what's the tallest office
      building, convert 40 hours to minutes, what is the square root of 81, how is overtime calculated,
    who wrote bartleby, what's a typical sales commission, define amortization, are bonuses taxed
      differently, what do mail carriers earn, how much caffeine is in an espresso, how do i ask
      for a raise, what's the best standing desk, tips for writing a proposal, how to make cold
      brew, can you explain open source licenses, what should i say in an exit interview, how
      do you drive a forklift, i need advice on a difficult coworker, how should i wrap a fragile
      parcel, what makes a good safety course, walk me through buying shares, is it rude to leave
      at five, what's the proper way to file expenses, recommend a book on sales, how can i stay
      awake at my desk, i'd like to learn excel, what are some good team building games, tell
      me how to descale a kettle, should a startup pay commission, ways to cut overtime, draft
      an email about the bonus, make this sound friendlier, translate the safety notice into polish,
    write a limerick about coffee, summarize this paragraph, give me a name for our software,
    sort these names alphabetically, be more concise, start over, generate a random password,
    fix the typos, put that in a table, design a badge for the party, tell me a joke about accountants,
    use bullet points, that's a bonus, i need a coffee, my desk is a mess, we had a laugh at his
      expense, thanks for sharing, the game went to overtime, cash is king, he wears it like a
      badge of honor, safety first, the training was boring, i used to drive a forklift, she's
      an idea generator, that's part and parcel of the job, take a seat, nice work on the bid]
neighbours:
  sources:
    rent_amount: How much the rent is
    rent_date: When the rent is due
    books_out: Library books that are on loan
    library_fines: Fines owed to the library
    classes_left: Prepaid yoga classes remaining
    classes_taken: Yoga classes attended so far
    boiler_last: When the boiler was last serviced
    boiler_next: When the boiler's next service is due
    sim_blocked: Why the phone line was suspended
    sim_order: Delivery of the replacement SIM
    tuition_paid: Past payments of tuition
    grades: Marks in this term's courses
  live:
    rent_amount: [how much is my rent, what do i pay the landlord each month, what's the rent
        come to now, tell me the cost of my apartment, i need the amount for rent, what am i being
        charged for the flat]
    rent_date: [when is rent due, what day do i have to pay the landlord, how long until i need
        to pay rent, what's the deadline for rent, how many days before the rent is late, is rent
        due this week]
    books_out: [what books do i have out, which titles did i borrow, list my library books, how
        many books have i checked out, do i still have that cookbook from the library, what have
        i got from the library]
    library_fines: [do i owe the library anything, how much are my late fees, what are my library
        fines at, have i been fined for that book, total of my overdue charges, how much do i
        have to pay the library]
    classes_left: [how many yoga classes do i have left, do i have any sessions remaining, have
        i run out of yoga passes, how many more times can i go to yoga, is there a class left
        on my pass, what's my yoga balance]
    classes_taken: [how many yoga classes have i been to, how many sessions did i use, how often
        did i go to yoga, count the classes i've taken, how much yoga have i done this year, number
        of classes i attended]
    boiler_last: [when was the boiler last looked at, when did the engineer come for the boiler,
      how long since the boiler had a service, date of the previous boiler check, did we get the
        boiler serviced last year, how long ago was the heating serviced]
    boiler_next: [when does the boiler need servicing, is the boiler due a service, how soon should
        the boiler be checked again, when's the next boiler service, how long until the boiler
        has to be serviced, do i need to get the boiler done yet]
    sim_blocked: [why is my phone cut off, why can't i make calls, what's the reason my line was
        suspended, how come my number is blocked, tell me why my service got shut off, i don't
        understand why my phone was disconnected]
    sim_order: [where is my new sim, has the sim been posted, when will the replacement sim arrive,
      is my sim card on its way, track my sim, i still haven't got the new sim]
    tuition_paid: [what have i paid the university so far, show my tuition payments, did my last
        tuition payment go through, how much tuition did i pay in the fall, list what i've paid
        for college, when did i last pay tuition]
    grades: [what did i get in chemistry, how are my grades, am i passing algebra, what's my gpa,
      did i fail the midterm, tell me my score on the essay]
  other: [how do i negotiate rent, who built the first library, what is hatha yoga, how does a
      combi boiler work, what does sim stand for, why is college so expensive, i love old books,
    yoga is so relaxing, my landlord is a nice guy, recommend a novel, teach me a stretch for
      my back, how can i study better, call the landlord, you're a class act, that's fine by me,
    what's your phone number, do you read much, write a poem about autumn, what's the average
      rent in paris, how many books did dickens write, ok thanks, what are you, is yoga good for
      you, put on some calm music, i was never good at exams, what's nine times twelve, how do
      you bleed a boiler, where did yoga start, tell me a secret, good afternoon]
town:
  sources:
    pool_hours: Opening times of the public swimming pool
    pool_temp: Water temperature of the public swimming pool
    parking_fines: Unpaid parking tickets
    parking_permit: When the resident's parking permit expires
    power_cuts: Current power outages by street
    vet_visits: The dog's past and upcoming vet appointments
    council_tax: Local property tax owed
    bike_share: Rental bikes available at nearby docks
    planning: Decision on the application to build an extension
    market_days: Dates and stalls of the farmers' market
    blood_donor: When I last gave blood and can next donate
    school_closures: Schools closed by bad weather
  live:
    pool_hours: [is the pool open, what time does the pool shut, can i go for a swim at 7, when
        do the baths open on sunday, pool hours, how late can i swim tonight]
    pool_temp: [how warm is the pool, is the water cold today, what's the pool temp, how many
        degrees is the water, tell me if the pool is heated up, is it warm enough to swim]
    parking_fines: [do i have any parking tickets, how much do i owe for parking, did i get a
        citation, have i paid that parking fine, any outstanding tickets on my car, what are my
        fines up to]
    parking_permit: [when does my permit run out, is my parking pass still valid, how long is
        my permit good for, do i need to renew my parking sticker, permit expiry, what date does
        the residents permit end]
    power_cuts: [is the power out on elm street, when will the electricity be back, is there a
        blackout, why are the lights out in our block, any outages nearby, who else has lost power]
    vet_visits: [when does rex see the vet, when was the dog's last checkup, is the dog due for
        shots, what time is the vet on friday, did we take the puppy in last month, next vet visit]
    council_tax: [how much is my council tax, what do i owe the county on the house, am i paid
        up on property taxes, what's the tax bill for the house, i need the amount of my local
        taxes, property tax balance]
    bike_share: [are there any bikes at the station, can i grab a bike near me, how many bicycles
        are at the dock, is the bike rack empty, where's the closest free bike, any e-bikes available]
    planning: [did the council approve the extension, any news on our planning application, can
        we start building yet, was the building permit granted, where does our extension request
        stand, has planning said yes]
    market_days: [is the market on this saturday, when's the next farmers market, will the cheese
        guy be at the market, which vendors are there this week, what day is the market, is there
        a market today]
    blood_donor: [when can i give blood again, when did i last donate, am i eligible to donate
        yet, how long since i gave blood, how many weeks till my next donation, date of my last
        blood donation]
    school_closures: [is school cancelled, is it a snow day, do the kids have school tomorrow,
      which schools are shut, is there a delayed start at the high school, any closings today]
  other: [how do i learn to swim, how long is an olympic pool, who invented the parking meter,
    how do i parallel park, what causes blackouts, knowledge is power, my dog is so silly, what
      do vets study, why do we pay taxes, how do i fix a bike chain, i rode my bike all summer,
    who won the first tour de france, tips for planning a wedding, i love the market, what's a
      bear market, how much blood is in the body, what are the blood types, i hated school, do
      you like dogs, can you swim, draw me a bicycle, set a timer for the pasta, how are you tonight,
    that's all thanks, what rhymes with pool, what should i make with zucchini, is chocolate bad
      for dogs, spell license, turn off the radio, what's the smallest town in america]
