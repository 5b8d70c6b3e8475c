"""Claim types of correspondence, the home and the world outside. `claims.py` gives the notation."""

LIFE = """
mail: email e-mail mail inbox mailbox gmail imap correspondence unread
  | message write reply respond hear-from hear-back get-back in-touch letter contact answer send
  word-from news-from
chat: chat slack discord telegram whatsapp sms dm message mention notification
  | ping text reply write
phone: phone voicemail missed-call call-log | ring call
calendar: calendar meeting appointment agenda diary schedule event booking timetable
  | free busy book call gap slot what-is-on plan meet lunch dentist cancel double-booked
  reschedule my-day coming-up lined-up standup have-on
reminders: reminder alarm | remind forget
news: news headline rss feed bulletin | story world happening-in press paper
forum: forum board community thread reddit discussion | post
agents: bot robot agent subagent assistant | ai helper
notes: note notebook wiki document doc memo | jot write-down
weather: weather forecast rain wind precipitation frost snow storm
  | umbrella coat jacket sunny sun outside cold hot warm freeze chilly wet pour cloudy degree
  windy rainy stormy foggy icy gust drizzle hail breezy
temperature: temperature thermostat climate heating hvac heat boiler furnace thermometer cooling
  air-conditioning | warm cold hot cool chilly freeze degree heater radiator ac aircon overheat temp
air: air-quality humidity co2 pollen smoke pollution aqi | stuffy humid damp muggy
living_room: living-room lounge sitting-room |
home: home house flat apartment household |
locks: lock door entrance gate garage window deadbolt | shut secure unlock lock-up closed open
security: camera doorbell cctv motion burglar alarm-system surveillance
  | armed intruder at-the-door porch prowl
lights: light lamp bulb lighting | dark bright lit dim
energy: energy electricity power solar kwh meter grid inverter panel generation watt
  | electric generate sun
electric: voltage current electric energize | live wire
battery: battery charger charging ev state-of-charge ups | juice charge range plug flat
vehicle: car vehicle truck van tractor fleet ev motor lorry | drive park mileage tyre tire
fuel: fuel diesel petrol gasoline gas oil propane | fill-up tank refuel
laundry: laundry washer washing dryer | clothes wash load spin
dishes: dishwasher | dish plate
cold_storage: fridge freezer refrigerator cold-chain chiller cooler | cool cold thaw defrost
cooking: oven stove cooker kettle | preheat bake roast
cleaning: vacuum roomba cleaner | hoover clean
groceries: grocery shopping pantry larder
  | milk egg bread supermarket buy food out-of pick-up shop store butter
waste: bin trash garbage recycling rubbish waste | collection
presence: presence at-home occupancy whereabouts family
  | kid anyone-in anyone-home anybody-home who-is-home get-home child
location: location gps position tracker whereabouts | where wander stray
media: music player playlist tv spotify plex | song play track movie film
water: water tank reservoir cistern well-level pool leak pump | liter gallon flood
irrigation: irrigation sprinkler valve watering drip | hose
soil: soil moisture field garden plant greenhouse | dry wet ground paddock thirsty
livestock: herd cattle livestock flock animal pet | cow sheep pig hen chicken horse dog cat
fodder: feed feeder hay grain fodder silage | bale food
harvest: harvest yield crop | pick
travel: flight itinerary hotel trip travel airline | plane fly gate boarding on-time delay stay
transit: transit train bus tram commute departure traffic road subway metro
  | delay on-time jam motorway highway
fitness: fitness step workout exercise heart-rate weight calorie | walk pulse weigh
sleep: sleep | rest
medication: medication prescription rx medicine pharmacy dose drug | pill med script refill tablet
vaccines: vaccine vaccination immunization | jab shot
lab: lab blood pathology sample specimen assay test-result | bloodwork scan biopsy
waiting: waiting-room reception lobby check-in wait-time | waiting busy queue
school: grade homework assignment course exam class student enrolment enrollment | mark hand-in
library: library loan borrow | book overdue
photos: photo picture image gallery album | pic snap
sport: match game fixture league score | win team play
"""
