<linearGradient id="bb-dusk" x2="0" y2="1">
  <stop stop-color="#0d1440"/><stop offset=".35" stop-color="#1d2f7c"/><stop offset=".62" stop-color="#5a2f8a"/>
  <stop offset=".85" stop-color="#b93f72"/><stop offset="1" stop-color="#f0803c"/>
</linearGradient>
<linearGradient id="bb-aurora" x2="0" y2="1">
  <stop stop-color="#070b24"/><stop offset=".35" stop-color="#0c2450"/><stop offset=".62" stop-color="#0b4a63"/>
  <stop offset=".85" stop-color="#127a6c"/><stop offset="1" stop-color="#4fb873"/>
</linearGradient>
<linearGradient id="bb-moon" x2="0" y2="1"><stop stop-color="#e4f6ff"/><stop offset="1" stop-color="#4d9bc4"/></linearGradient>
<linearGradient id="bb-sun" x2="0" y2="1"><stop stop-color="#ffdf6b"/><stop offset="1" stop-color="#f2603f"/></linearGradient>
<linearGradient id="bb-maple" x2="0" y2="1">
  <stop stop-color="#d9a866" stop-opacity="0"/><stop offset=".25" stop-color="#d9a866"/><stop offset="1" stop-color="#c48b4a"/>
</linearGradient>
<linearGradient id="bb-drain" x2="0" y2="1"><stop stop-color="#0a0b18" stop-opacity="0"/><stop offset="1" stop-color="#0a0b18"/></linearGradient>
<linearGradient id="bb-plastic" x2="1" y2="1"><stop stop-color="#3fd8d0"/><stop offset="1" stop-color="#0d7391"/></linearGradient>
<radialGradient id="bb-chrome" cx=".36" cy=".3" r=".8">
  <stop stop-color="#fff"/><stop offset=".3" stop-color="#d5dce6"/><stop offset=".72" stop-color="#525c6e"/>
  <stop offset="1" stop-color="#a9b4c6"/>
</radialGradient>
<radialGradient id="bb-cap" cx=".4" cy=".35" r=".7"><stop stop-color="#ff7466"/><stop offset="1" stop-color="#b3162b"/></radialGradient>
<radialGradient id="bb-flash"><stop offset=".6" stop-color="#fff3a8"/><stop offset="1" stop-color="#fff3a8" stop-opacity="0"/></radialGradient>
<radialGradient id="bb-lens"><stop stop-color="#fff" stop-opacity=".55"/><stop offset="1" stop-color="#fff" stop-opacity="0"/></radialGradient>
