// Adds two selects to the Preview's toolbar. `controls.py` answers them.
const SKIPS = { "1 minute": 60, "10 minutes": 600, "1 hour": 3600, "1 day": 86400, "1 week": 604800 };

function addSelect(name, after) {
  const label = document.createElement("label");
  const select = document.createElement("select");
  label.className = "viewer-control";
  select.setAttribute("aria-label", name);
  label.append(select);
  after.after(label);
  return select;
}

const place = addSelect("Channel", document.querySelector(".viewer-control"));
const skip = addSelect("Skip ahead", place.parentElement);
skip.append(new Option("Skip ahead…", ""), ...Object.entries(SKIPS).map((it) => new Option(...it)));
let listed = "";

async function ask(wish) {
  const response = await fetch("/api/action", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Simcord-Capability": location.hash.slice(1) },
    body: JSON.stringify({ kind: "demo", ...wish }),
  });
  const answer = await response.text();
  if (response.ok && answer !== listed) {
    listed = answer;
    const { places, shown } = JSON.parse(answer);
    place.replaceChildren(...places.map(([id, name]) => new Option(name, id, false, id === shown)));
  }
}

place.onchange = () => ask({ show: place.value });
skip.onchange = async () => {
  skip.disabled = true;
  await ask({ skip: Number(skip.value) });
  [skip.value, skip.disabled] = ["", false];
};
const watching = setInterval(() => ask({}).catch(() => clearInterval(watching)), 1500);
ask({});
