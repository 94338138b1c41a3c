// Shows a form's deadline in the reader's own time zone.

function useOwnZone(form) {
  const { deadline, time_zone: zones } = form.elements;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (![...zones.options].some(({ value }) => value === own)) return;
  zones.value = own;
  // The server wrote the deadline in UTC. The attribute keeps that when a browser refills the form.
  if (!deadline.defaultValue) return;
  const moment = new Date(`${deadline.defaultValue}Z`);
  deadline.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

document.querySelectorAll("form[data-untouched]").forEach(useOwnZone);
