"""Claim types of correspondence, the home and the world outside. `claims.py` gives the notation."""

LIFE = """
mail: email e-mail mail inbox mailbox gmail imap correspondence unread incoming-mail | message write
  reply respond hear-from hear-back get-back in-touch letter contact answer send word-from news-from
  mailed sent-me send-over come-in wrote hear-anything
chat: chat slack discord telegram whatsapp sms dm message mention notification | ping text reply
  write pinged tagged messaged
phone: phone voicemail missed-call call-log | ring call
calendar: calendar meeting appointment agenda diary event booking timetable | schedule free busy
  book call gap slot what-is-on plan meet lunch dentist cancel double-booked reschedule my-day
  coming-up lined-up standup have-on appt free-time clash catch-up interview one-on-one lunch-with
  doctor
reminders: reminder alarm | remind forget
news: news headline rss feed bulletin current-event | story world happening-in press paper
  happening-out-there going-on-in scoop current-affairs
forum: forum board community thread reddit discussion town-hall moot message-board social-network |
  post comment reply upvote
agents: bot robot agent subagent assistant | ai helper bots ais
notes: note notebook wiki document doc memo | jot write-down
weather: weather forecast rain wind precipitation frost snow storm | umbrella coat jacket sunny sun
  outside cold hot warm freeze chilly wet pour cloudy degree windy rainy stormy foggy icy gust
  drizzle hail breezy dry sunscreen sunglasses shorts wrap-up brolly temperature thunder gloves
  scarf
temperature: temperature thermostat climate heating hvac heat boiler furnace thermometer cooling
  air-conditioning indoor | warm cold hot cool chilly freeze degree heater radiator ac aircon
  overheat temp inside-temperature heating-on toasty roasting boiling freezing stuffy
air: air-quality humidity co2 pollen smoke pollution aqi | stuffy humid damp muggy breathe fresh-air
living_room: living-room lounge sitting-room |
home: home house flat apartment household |
locks: lock door entrance gate garage window deadbolt door-lock entry | shut secure unlock lock-up
  closed open come-in let-in unlocked
security: camera doorbell cctv motion burglar alarm-system surveillance visitor-at | armed intruder
  at-the-door porch prowl come-by came-by knock
lights: light lamp bulb lighting | dark bright lit dim left-on switch-off
energy: energy electricity power solar kwh meter grid inverter panel generation watt consumption |
  electric generate sun blackout power-cut power-go
electric: voltage current electric energize | live wire
battery: battery charger charging ev state-of-charge ups uninterruptible backup-power | juice charge
  range plug flat blackout power-cut power-go charged dying
vehicle: car vehicle truck van tractor fleet ev motor lorry | drive park mileage tyre tire
fuel: fuel diesel petrol gasoline gas oil propane heating-oil | fill-up tank refuel gas-left fill
laundry: laundry washer washing dryer | clothes wash load spin
dishes: dishwasher | dish plate
cold_storage: fridge freezer refrigerator cold-chain chiller cooler | cool cold thaw defrost
cooking: oven stove cooker kettle | preheat bake roast
cleaning: vacuum roomba cleaner | hoover clean
groceries: grocery shopping pantry larder shopping-list | milk egg bread supermarket buy food out-of
  pick-up shop store butter need-from low-on fridge cheese from-the-shop from-the-store
waste: bin trash garbage recycling rubbish waste | collection
presence: presence at-home occupancy whereabouts family
  | kid anyone-in anyone-home anybody-home who-is-home get-home child
location: location gps position tracker whereabouts | where wander stray
media: music player playlist tv spotify plex streaming now-playing media-server | song play track
  movie film watch listen listening show episode
water: water tank reservoir cistern well-level pool leak pump | liter gallon flood
irrigation: irrigation sprinkler valve watering drip | hose
soil: soil moisture field garden plant greenhouse | dry wet ground paddock thirsty
livestock: herd cattle livestock flock animal pet | cow sheep pig hen chicken horse dog cat
fodder: feed feeder hay grain fodder silage | bale food eat eaten hungry
harvest: harvest yield crop | pick
travel: flight itinerary hotel trip travel airline | plane fly gate boarding on-time delay stay
transit: transit train bus tram commute departure traffic road subway metro | delay on-time jam
  motorway highway leave-now set-off get-to-work journey drive-in
fitness: fitness step workout exercise heart-rate weight calorie step-count activity | walk pulse
  weigh walked
sleep: sleep | rest slept nap
medication: medication prescription rx medicine pharmacy dose drug | pill med script refill tablet
  take-my tablets
vaccines: vaccine vaccination immunization | jab shot
lab: lab blood pathology sample specimen assay test-result | bloodwork scan biopsy
waiting: waiting-room reception lobby check-in wait-time | waiting busy queue
school: grade homework assignment course exam class student enrolment enrollment teacher | mark
  hand-in test due-tomorrow
library: library loan borrow | book overdue
photos: photo picture image gallery album | pic snap
sport: match game fixture league score | win team play
time_tracking: timesheet time-tracking hour-tracked billable hour-worked toggl | hour logged put-in
  clocked
"""
